"""Measures the relative error of the published coin floats.

    python -m benchmarks.coin_error COINS [HEADS ...]

`strategy` and `states` are compared with the fractions of `exact`, as far as those go. `strategy` in full, `openings`
and `heuristics` are compared with a plain loop in 128-bit floats that follows the published plans.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

import gmpy2
from gmpy2 import mpfr, mpq

from riskatlas.api.coin import coin_table
from riskatlas.coin.heads import parse_heads
from riskatlas.coin.heuristics import heuristics
from riskatlas.coin.match import NEGLIGIBLE

Grid = list[list[Any]]


def play(heads: Any, mine: Grid, theirs: Grid, cost: Callable[[Any], Any], prize: int) -> tuple[Grid, Grid]:
    """My mean payoff by [my need][their need], on my turn and on theirs. A turn costs `cost` of its chance to score."""
    size = len(mine)
    made = [heads**plan for plan in range(size)]
    costs = list(map(cost, made))
    first: Grid = [[0] * size for _ in range(size)]
    second: Grid = [[prize] * size for _ in range(size)]
    for i in range(1, size):
        for j in range(1, size):
            my_plan, their_plan = mine[i][j], theirs[j][i]
            a, b = made[my_plan], made[their_plan]
            later = costs[their_plan] + b * first[i][j - their_plan]
            first[i][j] = (costs[my_plan] + a * second[i - my_plan][j] + (1 - a) * later) / (a + b - a * b)
            second[i][j] = later + (1 - b) * first[i][j]
    return first, second


def worst(pairs: Iterable[tuple[float, Any]]) -> float:
    return float(max(abs(mpfr(found) / truth - 1) for found, truth in pairs if found or truth >= NEGLIGIBLE))


def errors(heads: Fraction, coins: int) -> Iterator[tuple[str, float]]:
    def rows(name: str) -> list[Any]:
        return list(coin_table(name, coins=coins, heads=heads).itertuples())

    strategy, states, p = rows("strategy"), rows("states"), mpfr(mpq(heads))
    exact = {(row.need, row.opponent_need): mpq(row.numerator, row.denominator) for row in rows("exact")}
    known = [(row, exact[at]) for row in strategy if (at := (row.need, row.opponent_need)) in exact]
    yield "strategy, by fractions", worst(pair for row, win in known for pair in ((row.win, win), (row.loss, 1 - win)))

    target, state_pairs = states[-1].open + 1, []
    losses = {position: mpfr(1 - win) for position, win in exact.items()}
    for row in states:
        need, other = target - row.saved, target - row.opponent_saved
        banked = [losses.get((other, left), 1) for left in range(need - row.open, -1, -1)]
        tossed = max(p**more * win + (1 - p**more) * losses[other, need] for more, win in enumerate(banked) if more)
        state_pairs += [(row.win_if_toss, tossed), *([(row.win_if_bank, banked[0])] if row.open else [])]
    yield "states", worst(state_pairs)

    tosses = [[1] * (coins + 1) for _ in range(coins + 1)]
    for row in strategy:
        tosses[row.need][row.opponent_need] = row.tosses
    win, loss = play(p, tosses, tosses, lambda _: 0, 1)
    yield (
        "strategy",
        worst(
            pair
            for row in strategy
            for pair in ((row.win, win[row.need][row.opponent_need]), (row.loss, loss[row.opponent_need][row.need]))
        ),
    )

    lengths, _ = play(p, tosses, tosses, lambda made: (1 - made) / (1 - p), 0)
    turns, _ = play(p, tosses, tosses, lambda _: 1, 0)
    yield (
        "openings",
        worst(
            pair
            for n, row in enumerate(rows("openings"), 1)
            for pair in ((row.mean_tosses, lengths[n][n]), (row.mean_turns, turns[n][n]))
        ),
    )

    scores, rule_pairs = rows("heuristics"), []
    for rule in heuristics(heads):
        first, second = play(p, rule.plans(coins).tolist(), tosses, lambda _: 0, 1)
        for n, row in enumerate((row for row in scores if row.heuristic == rule.name), 1):
            rule_pairs += [(row.win_moving_first, first[n][n]), (row.win_moving_second, second[n][n])]
    yield "heuristics", worst(rule_pairs)


if __name__ == "__main__":
    gmpy2.get_context().precision = 128
    for typed in sys.argv[2:] or ["1/2"]:
        print(typed, *(f"{name} {error:.1e};" for name, error in errors(parse_heads(typed), int(sys.argv[1]))))
