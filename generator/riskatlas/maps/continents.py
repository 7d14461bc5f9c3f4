"""What each continent pays, and how hard it is to hold.

Bonus per territory, per entry and per door are G. Robinson's ratios ("The Strategy of Risk"). Isolation, supply,
quality and attractiveness are from the essay "Risky :: Analysis".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from riskatlas.maps.board import Board, Continent
from riskatlas.maps.ratios import Ratio, mean, ratio
from riskatlas.maps.territories import TerritoryMeasures


@dataclass(frozen=True, kw_only=True)
class ContinentMeasures:
    continent: str
    bonus: int
    territories: int
    doors: int
    entries: int
    bonus_per_territory: Ratio
    bonus_per_entry: Ratio
    bonus_per_door: Ratio
    isolation: Ratio
    supply: Ratio
    quality: Ratio
    attractiveness: Ratio
    sibling_attractiveness: Ratio


def measure_continents(board: Board, territories: Sequence[TerritoryMeasures]) -> list[ContinentMeasures]:
    """The measures of every continent, sorted by name."""
    continents = sorted(board.continents, key=lambda continent: continent.name)
    members = {continent: [t for t in territories if t.continent == continent.name] for continent in continents}
    doors = {continent: sum(t.kind == "door" for t in members[continent]) for continent in continents}
    supply = {continent: ratio(continent.bonus, doors[continent]) for continent in continents}
    largest_size = max(map(len, members.values()))
    largest_supply = max((value for value in supply.values() if value is not None), default=None)

    def measure(continent: Continent) -> ContinentMeasures:
        size = len(members[continent])
        entries = sum(t.external for t in members[continent])
        isolation = ratio(1, doors[continent])
        quality = mean([t.attractiveness for t in members[continent]])
        sibling_quality = mean([t.sibling_attractiveness for t in members[continent]])
        terms = [ratio(size, largest_size), isolation, ratio(supply[continent], largest_supply)]
        return ContinentMeasures(
            continent=continent.name,
            bonus=continent.bonus,
            territories=size,
            doors=doors[continent],
            entries=entries,
            bonus_per_territory=ratio(continent.bonus, size),
            bonus_per_entry=ratio(continent.bonus, entries),
            bonus_per_door=supply[continent],
            isolation=isolation,
            supply=supply[continent],
            quality=quality,
            attractiveness=mean([*terms, quality]),
            sibling_attractiveness=mean([*terms, sibling_quality]),
        )

    return [measure(continent) for continent in continents]
