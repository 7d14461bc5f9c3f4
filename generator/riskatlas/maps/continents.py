"""What each continent pays, and how hard it is to hold.

Bonus per territory, per entry and per door are G. Robinson's ratios ("The Strategy of Risk"). Isolation, supply,
quality and attractiveness are from the essay "Risky :: Analysis".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from riskatlas.maps.board import Board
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
    by_name = {t.territory: t for t in territories}
    members = {continent: [by_name[name] for name in names] for continent, names in board.members.items()}
    doors = {continent: sum(t.kind == "door" for t in members[continent]) for continent in members}
    supply = {continent: ratio(bonus, doors[continent]) for continent, bonus in board.bonus.items()}
    largest_size = max(map(len, members.values()))
    # Where no continent pays, a share of the largest supply means nothing.
    largest_supply = max((value for value in supply.values() if value is not None and value > 0), default=None)

    def measure(continent: str, bonus: int) -> ContinentMeasures:
        size = len(members[continent])
        entries = sum(t.external for t in members[continent])
        isolation = ratio(1, doors[continent])
        quality = mean([t.attractiveness for t in members[continent]])
        sibling_quality = mean([t.sibling_attractiveness for t in members[continent]])
        terms = [ratio(size, largest_size), isolation, ratio(supply[continent], largest_supply)]
        return ContinentMeasures(
            continent=continent,
            bonus=bonus,
            territories=size,
            doors=doors[continent],
            entries=entries,
            bonus_per_territory=ratio(bonus, size),
            bonus_per_entry=ratio(bonus, entries),
            bonus_per_door=supply[continent],
            isolation=isolation,
            supply=supply[continent],
            quality=quality,
            attractiveness=mean([*terms, quality]),
            sibling_attractiveness=mean([*terms, sibling_quality]),
        )

    return [measure(continent, bonus) for continent, bonus in board.bonus.items()]
