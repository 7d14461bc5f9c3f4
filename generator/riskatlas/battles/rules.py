"""A rule set, and its TOML form."""

import tomllib
from dataclasses import asdict, dataclass
from importlib.resources import files
from typing import Literal

import tomli_w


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


def builtin_rules(name: str) -> Rules:
    fields = tomllib.loads((files(__package__) / "builtin" / f"{name}.toml").read_text(encoding="utf-8"))
    return Rules(
        title=fields["title"],
        ties=fields["ties"],
        attacker=Side(tuple(fields["attacker"]["dice"])),
        defender=Side(tuple(fields["defender"]["dice"])),
    )
