"""Bank or toss, in every state (open, saved, opponent_saved), for the fair coin.

This works in exact fractions. States that best play never reaches still need an answer, and there the two actions can
be closer than floats can see. It takes only the toss counts from the float solver, and confirms each of them: the
values that they give must be the ones that the best action in every state gives back.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

from gmpy2 import mpq

from riskatlas.coin.strategy import Integers


@dataclass(frozen=True, kw_only=True)
class State:
    open: int
    saved: int
    opponent_saved: int
    action: Literal["toss", "bank"]
    win: float
    win_if_toss: float
    win_if_bank: float | None  # a turn starts with a toss


def exact_wins(tosses: Integers, target: int) -> dict[tuple[int, int], mpq]:
    """W(need, opponent_need) when both players follow `tosses`."""
    win = {(need, 0): mpq(0) for need in range(1, target + 1)}
    for need, other in sorted(product(range(1, target + 1), repeat=2), key=sum):
        mine, theirs = int(tosses[need, other]), int(tosses[other, need])
        i_score, they_score = mpq(1, 2**mine), mpq(1, 2**theirs)
        they_score_first = (1 - i_score) * they_score
        win_by_scoring = i_score * (1 - win[other, need - mine])
        win_after_theirs = they_score_first * win[need, other - theirs]
        win[need, other] = (win_by_scoring + win_after_theirs) / (i_score + they_score_first)
    return win


def states(tosses: Integers, target: int) -> list[State]:
    """Every state of the game to `target`, in key order."""
    win = exact_wins(tosses, target)
    turns = (_turn(win, target, *scores) for scores in product(range(target), repeat=2))
    listed = [state for turn in turns for state in turn]
    return sorted(listed, key=lambda state: (state.open, state.saved, state.opponent_saved))


def _turn(win: dict[tuple[int, int], mpq], target: int, saved: int, opponent_saved: int) -> Iterator[State]:
    """The states of one turn, worked back from the head that wins the game."""
    need, other = target - saved, target - opponent_saved
    after_tails = 1 - win[other, need]
    best = mpq(1)
    for points in reversed(range(need)):
        toss = (best + after_tails) / 2
        bank = 1 - win[other, need - points] if points else None
        best = toss if bank is None else max(bank, toss)
        yield State(
            open=points,
            saved=saved,
            opponent_saved=opponent_saved,
            action="bank" if best == bank else "toss",
            win=float(best),
            win_if_toss=float(toss),
            win_if_bank=None if bank is None else float(bank),
        )
    if best != win[need, other]:
        raise ArithmeticError(f"the toss count needing {need} against {other} is not the best")
