"""A rule set, and its TOML form."""

from dataclasses import asdict, dataclass
from typing import Literal

import tomli_w

from riskatlas.inputs.source import Catalog, Source
from riskatlas.inputs.toml_fields import Field

RULE_SETS = Catalog("rule set", "riskatlas.battles", ("classic",))


@dataclass(frozen=True)
class Side:
    dice: tuple[int, ...]  # the faces of each die; a smaller force takes them from the left


@dataclass(frozen=True, kw_only=True)
class Rules:
    title: str
    ties: Literal["attacker", "defender"]
    attacker: Side
    defender: Side

    def sentence(self) -> str:
        return (
            f"The attacker throws up to {len(self.attacker.dice)} dice and the defender up to "
            f"{len(self.defender.dice)}, one for each army. The dice are compared in pairs, highest first, "
            f"and the lower die of each pair loses an army. The {self.ties} wins ties."
        )

    def to_toml(self) -> str:
        return tomli_w.dumps(asdict(self))


def read_rules(source: Source) -> Rules:
    fields = Field.parse(source).value
    return Rules(
        title=fields["title"],
        ties=fields["ties"],
        attacker=Side(tuple(fields["attacker"]["dice"])),
        defender=Side(tuple(fields["defender"]["dice"])),
    )
