"""A board: territories, each in one continent, and the borders that they can attack across."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Continent:
    name: str
    bonus: int


@dataclass(frozen=True)
class Territory:
    name: str
    continent: str
    attacks: frozenset[str]  # a border may be one-way


@dataclass(frozen=True, kw_only=True)
class Board:
    title: str
    description: str
    continents: tuple[Continent, ...]
    territories: tuple[Territory, ...]

    def borders(self) -> list[tuple[str, str]]:
        """Every (source, target) of an attack, sorted."""
        return sorted((territory.name, target) for territory in self.territories for target in territory.attacks)
