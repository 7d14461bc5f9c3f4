"""How the rankings move with the number of players."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from riskatlas.maps.board import Board
from riskatlas.maps.continents import ContinentMeasures, measure_continents
from riskatlas.maps.ratios import Ratio
from riskatlas.maps.territories import TerritoryMeasures, measure_territories

PLAYER_COUNTS = range(3, 7)


def ranks(scores: Sequence[Ratio]) -> list[int | None]:
    """One more than the number of higher scores, so that equal scores share a rank."""
    rising = sorted(score for score in scores if score is not None)
    return [None if score is None else 1 + len(rising) - bisect_right(rising, score) for score in scores]


def territory_ranks(board: Board) -> Iterator[dict[str, object]]:
    for players in PLAYER_COUNTS:
        yield from _ranked(players, measure_territories(board, players=players))


def continent_ranks(board: Board) -> Iterator[dict[str, object]]:
    for players in PLAYER_COUNTS:
        yield from _ranked(players, measure_continents(board, measure_territories(board, players=players)))


def _ranked(players: int, measured: Sequence[TerritoryMeasures | ContinentMeasures]) -> Iterator[dict[str, object]]:
    as_written = ranks([measures.attractiveness for measures in measured])
    sibling = ranks([measures.sibling_attractiveness for measures in measured])
    for measures, rank, sibling_rank in zip(measured, as_written, sibling, strict=True):
        yield vars(measures) | {"players": players, "rank": rank, "sibling_rank": sibling_rank}
