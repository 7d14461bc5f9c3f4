"""Reads a coin's `strategy` and `exact` back from the datasets, and hands them over only if the proof holds."""

import re
from fractions import Fraction

import numpy as np
from gmpy2 import mpq, mpz

from riskatlas.coin.proof import disproof
from riskatlas.coin.schemas import EXACT, STRATEGY
from riskatlas.coin.solution import Position, Strategy
from riskatlas.mismatch import Mismatch
from riskatlas.publish.reader import PublishedSubject, PublishedTable


class DisprovedError(Exception):
    def __init__(self, mismatch: Mismatch) -> None:
        super().__init__(f"{mismatch.table} at {mismatch.key}: {mismatch.problem}")
        self.mismatch = mismatch


def read_proved(subject: PublishedSubject, heads: Fraction, coins: int) -> tuple[Strategy, dict[Position, mpq]]:
    """Both tables must have just the rows that `coins` calls for."""
    strategy = _read_strategy(subject.tables[STRATEGY.name], heads, coins)
    fractions = _read_fractions(subject.tables[EXACT.name])
    if mismatch := disproof(strategy, fractions):
        raise DisprovedError(mismatch)
    return strategy, fractions


def _read_strategy(table: PublishedTable, heads: Fraction, coins: int) -> Strategy:
    strategy = Strategy.blank(heads, coins)
    for batch in table.batches():
        at = need, other = batch["need"], batch["opponent_need"]
        strategy.tosses[at], strategy.win[at], strategy.loss[at] = batch["tosses"], batch["win"], batch["loss"]
        impossible = (batch["tosses"] < 1) | (batch["tosses"] > need)
        for row in np.flatnonzero(impossible | batch["tied_tosses"].astype(bool)):
            position, listed = (need.item(row), other.item(row)), batch["tied_tosses"][row]
            if impossible[row]:
                raise DisprovedError(Mismatch(STRATEGY.name, position, "tosses is not from 1 to the need"))
            if not re.fullmatch("[1-9][0-9]{0,3}(;[1-9][0-9]{0,3})*", listed):
                raise DisprovedError(Mismatch(STRATEGY.name, position, "tied_tosses is not a list of counts"))
            strategy.ties[position] = [int(plan) for plan in listed.split(";")]
    return strategy


def _read_fractions(table: PublishedTable) -> dict[Position, mpq]:
    fractions = {}
    for batch in table.batches():
        for need, other, above, below in zip(*(batch[column.name].tolist() for column in EXACT.columns), strict=True):
            numerator, denominator = mpz(above), mpz(below)
            fractions[need, other] = fraction = mpq(numerator, denominator or 1)
            if fraction.denominator != denominator or not 0 < fraction < 1:
                raise DisprovedError(
                    Mismatch(EXACT.name, (need, other), "the fraction is not a chance in lowest terms")
                )
    return fractions
