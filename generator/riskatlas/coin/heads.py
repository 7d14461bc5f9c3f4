"""A coin's chance of heads, as users type it."""

from fractions import Fraction

from riskatlas.errors import InputError

FAIR = Fraction(1, 2)


def parse_heads(typed: str) -> Fraction:
    if typed != str(FAIR):
        raise InputError(f"--heads must be {FAIR}")
    return FAIR
