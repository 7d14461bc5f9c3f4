"""A rule set, and its TOML form."""

import unicodedata
from dataclasses import asdict, dataclass, replace
from math import prod
from typing import Literal

import tomli_w

from riskatlas.inputs.source import Catalog, Source
from riskatlas.inputs.toml_fields import Field

RULE_SETS = Catalog(
    "rule set",
    "riskatlas.battles",
    (
        "classic",
        "optimal-defense",
        "capital",
        "zombie-defender",
        "zombie-attacker",
        "bunker",
        "fortification",
        "ammo-shortage",
        "balanced-blitz",
        "balanced-blitz-capital",
    ),
)

MOST_DICE = 6
MOST_FACES = 20
MOST_WAYS = MOST_FACES**4
"""That one side's dice can fall. It keeps every count of both sides' throws exact in a float, with bits to spare."""

_LONGEST_TITLE = 100
_LONGEST_NOTES = 2_000


@dataclass(frozen=True)
class Side:
    dice: tuple[int, ...]  # the faces of each die; a smaller force takes them from the left
    modifiers: tuple[int, ...] = ()  # added to the highest die, the second highest, ...


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the classic rules."""

    title: str = ""
    notes: str = ""
    ties: Literal["attacker", "defender"] = "defender"
    defender_chooses: bool = False
    balanced_blitz: bool = False
    attacker: Side = Side((6, 6, 6))
    defender: Side = Side((6, 6))

    @property
    def is_classic(self) -> bool:
        """In how it plays, whatever it is called."""
        return replace(self, title="", notes="") == CLASSIC

    def to_toml(self) -> str:
        return tomli_w.dumps(asdict(self))


CLASSIC = Rules()


def read_rules(source: Source) -> Rules:
    file = Field.parse(source).only(*asdict(CLASSIC))
    ties = file["ties"].choice(("attacker", "defender"), CLASSIC.ties)
    named = " ".join("".join(c if c.isprintable() else " " for c in source.name)[:_LONGEST_TITLE].split())
    rules = Rules(
        title=_text(file["title"], _LONGEST_TITLE) or named or source.slug,
        notes=_text(file["notes"], _LONGEST_NOTES),
        ties="attacker" if ties == "attacker" else "defender",
        defender_chooses=file["defender_chooses"].of(bool, False),
        balanced_blitz=file["balanced_blitz"].of(bool, False),
        attacker=_side(file["attacker"], CLASSIC.attacker),
        defender=_side(file["defender"], CLASSIC.defender),
    )
    if rules.defender_chooses and len(rules.defender.dice) == 1:
        raise file["defender_chooses"].error(
            "is true, but a defender with one die has nothing to choose; set it to false, or add to defender.dice"
        )
    return rules


def _text(field: Field, longest: int) -> str:
    text = " ".join(field.of(str, "").split())
    if len(text) > longest:
        raise field.error(f"has {len(text):,} characters; the most is {longest:,}")
    if any(unicodedata.category(character) == "Cc" or character in "\ufffe\uffff" for character in text):
        raise field.error("has a control character; give plain text")
    return text


def _side(table: Field, usual: Side) -> Side:
    table.only("dice", "modifiers")
    dice = usual.dice if table["dice"].value is None else _dice(table["dice"])
    modifiers = [item.between(-MOST_FACES, MOST_FACES) for item in table["modifiers"].items()]
    if len(modifiers) > len(dice):
        raise table["modifiers"].error(f"lists {len(modifiers):,}; the most is one for each die, which is {len(dice)}")
    while modifiers and modifiers[-1] == 0:  # so that rules that play alike compare equal
        modifiers.pop()
    return Side(dice, tuple(modifiers))


def _dice(field: Field) -> tuple[int, ...]:
    if not isinstance(field.value, list):
        raise field.error("must list the faces of each die in square brackets, such as [6, 6] for two ordinary dice")
    if not 1 <= (count := len(field.value)) <= MOST_DICE:
        raise field.error(f"must list 1 to {MOST_DICE} dice, not {count:,}; the nearest is {MOST_DICE if count else 1}")
    dice = tuple(item.between(1, MOST_FACES) for item in field.items())
    if prod(dice) > MOST_WAYS:
        fitting = max(count for count in range(len(dice)) if prod(dice[:count]) <= MOST_WAYS)
        raise field.error(
            f"can fall in {prod(dice):,} ways, and the most is {MOST_WAYS:,}; the nearest is {list(dice[:fitting])}"
        )
    return dice
