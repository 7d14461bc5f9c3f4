"""The defender who sees the attacker's throw, then picks the dice that leave the attacker the least chance to win.

    win(state) = sum over throws of  P(throw) min over picks of  sum over moves of  P(move | throw, pick) win(next)

Where the attacker is nearly sure to win, floats cannot tell the picks apart by `win`, so we compare whichever of `win`
and `loss` is smaller. That one soon passes below the least float, while the picks still decide how long the battle
lasts and what it costs. So a state's *standing* holds both chances as a mantissa and an exponent of their own.

G. Koole, "An optimal dice rolling policy for Risk", Nieuw Archief voor Wiskunde 12, 1994, 49-52.
"""

from math import isqrt

import numpy as np

from riskatlas.battles.chain import Roll
from riskatlas.battles.rolls import Floats, Integers, throws
from riskatlas.battles.rules import Rules

TIE = 1e-12
"""Picks within this relative distance are equally good, and the defender takes more dice."""

STANDING = 4  # quantities: the mantissas of win and loss, then their exponents
_EXPONENT_OF_ZERO = -(2.0**29)
_MOST_PICKS = 1_400_000_000


def largest_choice(rules: Rules) -> int:
    """The most armies a side for which we solve a choosing defender, who has a pick for every state and throw."""
    return isqrt(_MOST_PICKS // len(throws(rules.attacker, len(rules.attacker.dice)).ways))


def final_standing(attackers: Integers, defenders: Integers) -> Floats:
    won = np.array([attackers > 0, defenders > 0], dtype=float)
    return np.concatenate([won, (1 - won) * _EXPONENT_OF_ZERO])


def best_picks(roll: Roll, after: Floats) -> Integers:
    """[throw, state]: the best of the roll's options, given the standings [move, quantity, state] that it leads to."""
    return _picks(roll, *_aligned(after))


def best_defense(roll: Roll, total: int, after: Floats) -> tuple[Floats, Floats]:
    """The ways [move, state] under the best picks, and the standing that those give."""
    chances, exponents = _aligned(after)
    ways = roll.ways(_picks(roll, chances, exponents))
    mantissas, shifts = np.frexp(np.einsum("ms,mqs->qs", ways, chances) / total)
    return ways, np.concatenate([mantissas, np.where(mantissas > 0, exponents + shifts, _EXPONENT_OF_ZERO)])


def _aligned(after: Floats) -> tuple[Floats, Floats]:
    """Win and loss after each move, over a power of two that the moves from one state share; and its exponent."""
    exponents = after[:, 2:].max(axis=0)
    return np.ldexp(after[:, :2], (after[:, 2:] - exponents).astype(np.intc)), exponents


def _picks(roll: Roll, chances: Floats, exponents: Floats) -> Integers:
    win, loss = np.frexp(np.einsum("m,mqs->qs", roll.options[-1].sum(axis=0), chances))[1] + exponents
    danger = np.where(win <= loss, chances[:, 0], -chances[:, 1])
    least = roll.options[-1] @ danger
    picks = np.full(least.shape, len(roll.options) - 1)
    for option in reversed(range(len(roll.options) - 1)):
        risked = roll.options[option] @ danger
        better = least - risked > TIE * np.abs(least)
        picks[better] = option
        if option:
            least = np.where(better, risked, least)
    return picks
