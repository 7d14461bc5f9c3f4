"""The small private files that site/assets/coin/tiles.js fetches, cut from the published strategy.

A tile is a run of little-endian 64-bit floats. For each of its opponents' needs j it has three lists, each over i from
0 to the edition's highest target: the tosses at (i, j), and then the win and the loss at (j, i).
"""

import numpy as np

from riskatlas.coin.solution import Strategy

_TILE_BYTES = 100_000


def opponents_in_tile(coins: int) -> int:
    return _TILE_BYTES // (3 * 8 * (coins + 1))


def tiles(strategy: Strategy) -> dict[str, bytes]:
    by_opponent = np.stack((strategy.tosses.T, strategy.win, strategy.loss), axis=1)[1:].astype("<f8")
    step = opponents_in_tile(strategy.coins)
    return {
        f"tiles/{number}.bin": by_opponent[first : first + step].tobytes()
        for number, first in enumerate(range(0, strategy.coins, step))
    }
