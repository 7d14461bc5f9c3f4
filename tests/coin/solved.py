"""Solutions that several tests share."""

from fractions import Fraction
from functools import cache

from riskatlas.coin.exact import exact_strategy
from riskatlas.coin.strategy import best_strategy

FAIR = Fraction(1, 2)
BIASED = [Fraction(typed) for typed in ("1/3", "2/3", "3/5", "0.45", "0.51", "1/10", "9/10", "0.99", "1/1000")]

in_floats = cache(best_strategy)
in_fractions = cache(exact_strategy)
