"""The banded sweep: fills in any quantity that a state takes from the states one roll later.

Armies only fall. A roll that compares n pairs leads from the anti-diagonal a + d = s to the anti-diagonal s - n, so a
whole anti-diagonal is one vector step. The sweep takes the attackers a band at a time and keeps only the last few rows
of the band before, so rows come out in key order and memory does not grow with their number.

The sweep knows the order of the states and nothing else. What is computed, and whether anyone gets a choice, is up to
the `Recurrence`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Protocol

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view
from numpy.typing import NDArray

from riskatlas.battles.rolls import Dice

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Recurrence(Protocol):
    @property
    def most_dice(self) -> Dice:
        """The most dice that each side may throw."""

    def ended(self, attackers: Integers, defenders: Integers) -> Floats:
        """The values of states in which one side has no armies, as [quantity, state]."""

    def step(self, dice: Dice, after: Callable[[int], Floats]) -> Floats:
        """The values of states in which the sides may throw `dice`, as [quantity, state].

        `after(pairs)` gives the values after a roll of that many pairs, as [quantity, state, defender's losses].
        """


@dataclass(frozen=True)
class Band:
    attackers: range
    values: Floats  # [quantity, attackers - attackers.start, defenders - 1]


def sweep(recurrence: Recurrence, *, attackers: int, defenders: int, band_height: int = 256) -> Iterator[Band]:
    """Solve every battle from 1 v 1 to `attackers` v `defenders`."""
    most_pairs = min(recurrence.most_dice)
    every_defense = np.arange(defenders + 1)
    no_attackers = recurrence.ended(np.zeros_like(every_defense), every_defense)
    # No roll leads below 0 attackers, so of the rows above the first band only the last is ever read.
    above = np.repeat(no_attackers[:, np.newaxis], most_pairs, axis=1)
    for first in range(1, attackers + 1, band_height):
        band = range(first, min(first + band_height, attackers + 1))
        grid = _solve_band(recurrence, band, above)
        yield Band(band, grid[:, most_pairs:, 1:])
        above = grid[:, -most_pairs:].copy()


def _solve_band(recurrence: Recurrence, band: range, above: Floats) -> Floats:
    """The rows of `above` and then those of the band, as [quantity, row, defenders]."""
    quantities, most_pairs, columns = above.shape
    rows = most_pairs + len(band)
    # Stored by anti-diagonal, so that a step reads and writes contiguous memory. `grid` is the same memory by row.
    diagonals = np.zeros((rows + columns - 1, quantities, rows))
    next_diagonal, next_quantity, next_row = diagonals.strides
    grid = as_strided(diagonals, (quantities, rows, columns), (next_quantity, next_diagonal + next_row, next_diagonal))
    windows = [sliding_window_view(diagonals, pairs + 1, axis=2) for pairs in range(most_pairs + 1)]

    def after(diagonal: int, low: int, high: int, pairs: int) -> Floats:
        return windows[pairs][diagonal - pairs, :, low - pairs : high - pairs]

    attackers = np.array(band)
    grid[:, :most_pairs] = above
    grid[:, most_pairs:, 0] = recurrence.ended(attackers, np.zeros_like(attackers))
    attacks = _by_dice(band, recurrence.most_dice[0])
    defenses = _by_dice(range(1, columns), recurrence.most_dice[1])
    for (attacker_dice, attack), (defender_dice, defense) in product(attacks, defenses):
        top, bottom = attack[0] - band.start + most_pairs, attack[-1] - band.start + most_pairs
        left, right = defense[0], defense[-1]
        for diagonal in range(top + left, bottom + right + 1):
            low, high = max(top, diagonal - right), min(bottom, diagonal - left) + 1
            values = recurrence.step((attacker_dice, defender_dice), partial(after, diagonal, low, high))
            diagonals[diagonal, :, low:high] = values
    return grid


def _by_dice(armies: range, most_dice: int) -> list[tuple[int, range]]:
    """Split army counts into runs that throw the same number of dice."""
    runs = [(dice, range(dice, dice + 1)) for dice in range(1, most_dice) if dice in armies]
    if full := range(max(armies.start, most_dice), armies.stop):
        runs.append((most_dice, full))
    return runs
