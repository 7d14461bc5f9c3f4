"""The tables published for a coin."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial

import numpy as np

from riskatlas.coin.states import states
from riskatlas.coin.strategy import Strategy, best_strategy
from riskatlas.table import Batch, Column, Dataset, Kind, Subject, Table, count, share

LARGEST_STATES_TARGET = 50
"""The states grow with the cube of the target, and `strategy` already answers for the larger ones."""

STRATEGY = Table(
    name="strategy",
    title="Best strategy",
    description="The best plan for a turn, by the points that each player still needs. It serves every target.",
    key=(
        count("need", "Points that the player to move still needs.", minimum=1),
        count("opponent_need", "Points that the opponent still needs.", minimum=1),
    ),
    values=(
        count("tosses", "Heads to try for before banking; the smallest count, if several are best.", minimum=1),
        Column(
            "tied_tosses",
            Kind.TEXT,
            "Other counts that are exactly as good, joined with a semicolon. Empty where the best is unique.",
            optional=True,
        ),
        share("win", "Chance that the player to move wins, with best play on both sides."),
        share("loss", "Chance that the player to move loses."),
    ),
)

STATES = Table(
    name="states",
    title="Bank or toss",
    description=f"Every state of the game played to the edition's highest target, or to {LARGEST_STATES_TARGET} if "
    "that is lower.",
    key=(
        count("open", "Points won in this turn and not yet banked."),
        count("saved", "Points that the player to move has banked."),
        count("opponent_saved", "Points that the opponent has banked."),
    ),
    values=(
        Column("action", Kind.TEXT, "The better action; bank on a tie.", choices=("toss", "bank")),
        share("win", "Chance that the player to move wins, with best play on both sides."),
        share("win_if_toss", "That chance after choosing to toss."),
        share("win_if_bank", "That chance after choosing to bank. Empty with no open points.", optional=True),
    ),
)


def coin_subject(heads: Fraction, *, coins: int) -> Subject:
    strategy = cache(partial(best_strategy, coins))
    target = min(coins, LARGEST_STATES_TARGET)
    return Subject(
        topic="coin",
        slug="fair",
        title="Fair coin",
        description="Heads and tails are equally likely.",
        datasets=(
            Dataset(STRATEGY, coins * coins, lambda: _strategy_rows(strategy())),
            Dataset(
                STATES,
                target * target * (target + 1) // 2,
                lambda: [STATES.batch(map(vars, states(strategy().tosses, target)))],
            ),
        ),
    )


def _strategy_rows(strategy: Strategy) -> Iterator[Batch]:
    need, opponent_need = np.indices(strategy.tosses.shape)[:, 1:, 1:]
    yield {
        "need": need.ravel(),
        "opponent_need": opponent_need.ravel(),
        "tosses": strategy.tosses[1:, 1:].ravel(),
        "tied_tosses": [None] * need.size,  # the solver raises rather than return a plan that another comes near
        "win": strategy.win[1:, 1:].ravel(),
        "loss": strategy.loss[1:, 1:].ravel(),
    }
