"""How easy each territory is to defend.

The measures are those of the essay "Risky :: Analysis". They are about defense, so a territory's neighbors are
those that can attack it. As written, the essay's formulas do not give the essay's ranking; counting every internal
neighbor toward security, the "sibling" reading, does. We compute both.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from riskatlas.maps.board import Board
from riskatlas.maps.ratios import Ratio, mean, ratio


@dataclass(frozen=True, kw_only=True)
class TerritoryMeasures:
    territory: str
    continent: str
    kind: Literal["door", "inland"]
    neighbors: int
    internal: int
    external: int
    insularity: Ratio
    inland_bonus: int
    homeland: Ratio
    security: Ratio
    attractiveness: Ratio
    sibling_attractiveness: Ratio


def measure_territories(board: Board, *, players: int) -> list[TerritoryMeasures]:
    """The measures of every territory, sorted by name."""
    doors = board.continent_doors

    def measure(name: str, continent: str) -> TerritoryMeasures:
        neighbors = len(board.neighbors[name])
        siblings = board.neighbors[name] & board.members[continent]
        internal, external = len(siblings), neighbors - len(siblings)
        insularity = ratio(1, neighbors)
        inland_bonus = int(name not in doors)
        homeland = ratio(internal + Fraction(external, players), neighbors)
        security = ratio(len(siblings - doors), neighbors)
        return TerritoryMeasures(
            territory=name,
            continent=continent,
            kind="door" if name in doors else "inland",
            neighbors=neighbors,
            internal=internal,
            external=external,
            insularity=insularity,
            inland_bonus=inland_bonus,
            homeland=homeland,
            security=security,
            attractiveness=mean([insularity, inland_bonus, homeland, security]),
            sibling_attractiveness=mean([insularity, inland_bonus, homeland, ratio(internal, neighbors)]),
        )

    return [measure(name, continent) for name, continent in board.continent_of.items()]
