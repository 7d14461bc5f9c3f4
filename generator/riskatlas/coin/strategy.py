"""The fair coin's best strategy, in floats.

A turn's plan is the number of heads k to try for. With W(i, j) the chance of the player to move, who needs i points
against j, L = 1 - W, and q = 2^-k:

    W(i, j) = max over 1 <= k <= i of  q S + (1 - q) L(j, i),   S = 1 if k = i, else L(j, i - k)

So (i, j) and (j, i) depend on each other and on smaller totals i + j. All pairs of one total are solved in one vector
step, by policy iteration (the pair at a time is from F. Crocce and E. Mordecki, arXiv:1808.06707, 2018).

A tiny chance vanishes in 1 - W, which gives plausible values and wrong plans. So W and L are carried separately, each
as a sum of positive terms, and plans are compared by whichever is smaller.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

SAFE_LEAD = 1e-10
"""The least relative lead that decides between two plans. Rounding adds at most about 1e-15 for each total."""


@dataclass(frozen=True)
class Strategy:
    """Indexed by [need, opponent_need]. Where the opponent needs 0, the game is already lost."""

    tosses: Integers
    win: Floats
    loss: Floats


def best_strategy(coins: int) -> Strategy:
    """Solve every position in which both players need at most `coins`."""
    shape = (coins + 1, coins + 1)
    table = Strategy(np.ones(shape, dtype=np.int64), np.zeros(shape), np.ones(shape))
    # Against an opponent who needs 1, tossing for everything leads by a relative 2^(-i/2), too little for floats to
    # see. But it has a closed form.
    need = np.arange(1, coins + 1)
    table.tosses[need, 1] = need
    table.win[need, 1] = 2 / (2.0**need + 1)
    table.loss[need, 1] = (2.0**need - 1) / (2.0**need + 1)
    table.loss[1, need] = 1 / (2.0**need + 1)
    table.win[1, need] = 2.0**need / (2.0**need + 1)

    # reach[j, m] is the most that 2^-k L(j, m - k) can be for any k >= 0. It bounds the plans that we do not try.
    reach = np.ones(shape)
    reach[:, 1] = 0.5
    longest = 2
    for total in range(4, 2 * coins + 1):
        need = np.arange(max(2, total - coins), min(coins, total - 2) + 1)
        other = total - need
        table.tosses[need, other] = table.tosses[need, np.maximum(other - 1, 2)]  # a first guess
        while not _solve_pairs(table, need, longest, reach):
            longest += 2
        reach[other, need] = np.maximum(table.loss[other, need], reach[other, need - 1] / 2)
    return table


def _solve_pairs(table: Strategy, need: Integers, longest: int, reach: Floats) -> bool:
    """Solve the positions (need, reversed need) with plans of up to `longest` heads. False if a longer one may do."""
    other = need[::-1]
    position = np.arange(len(need))
    heads = np.arange(1, longest + 1)[:, np.newaxis]
    chance = 0.5**heads
    # As [plan, position]. Trying for more heads than are needed is winning with extra tosses: never the best plan.
    banked = np.maximum(need - heads, 0)
    win_if_made, loss_if_made = table.loss[other, banked], table.win[other, banked]

    plan = table.tosses[need, other] - 1
    while True:
        made = chance[plan, 0]
        win_now, loss_now = made * win_if_made[plan, position], made * loss_if_made[plan, position]
        someone_scores = made + (1 - made) * made[::-1]
        win = (win_now + (1 - made) * loss_now[::-1]) / someone_scores
        loss = (loss_now + (1 - made) * win_now[::-1]) / someone_scores
        # What each plan gains over simply passing the turn.
        win_if_passed, loss_if_passed = loss[::-1], win[::-1]
        behind = win_if_passed < loss_if_passed
        gain = chance * np.where(behind, win_if_made - win_if_passed, loss_if_passed - loss_if_made)
        margin = SAFE_LEAD * np.minimum(win, loss)
        improvable = gain.max(axis=0) > gain[plan, position] + margin
        if not improvable.any():
            break
        # Hoffman and Karp's order, which cannot cycle: one player of a pair waits until the other has the best reply.
        improves = improvable & ((need >= other) | ~improvable[::-1])
        plan = np.where(improves, gain.argmax(axis=0), plan)

    table.tosses[need, other], table.win[need, other], table.loss[need, other] = plan + 1, win, loss
    to_beat = gain[plan, position] - margin
    longer_gain = chance[-1] / 2 * np.minimum(reach[other, np.maximum(banked[-1] - 1, 0)], loss_if_passed)
    if ((need > longest) & (longer_gain >= to_beat)).any():
        return False
    if (close := (gain >= to_beat).sum(axis=0) > 1).any():
        raise ArithmeticError(f"floats cannot tell the best plan needing {need[close][0]} against {other[close][0]}")
    return True
