import pytest

from riskatlas.render.formats import percent
from riskatlas.render.formulas import math


@pytest.mark.parametrize(
    ("chance", "exact", "shown"),
    [
        (15 / 36, False, "41.7%"),
        (0.0004, False, "<0.1%"),
        (0.0, False, "<0.1%"),
        (0.9996, True, ">99.9%"),
        (1.0, False, ">99.9%"),
        (0.0, True, "0%"),
        (1.0, True, "100%"),
    ],
)
def test_a_percentage_reads_0_or_100_only_if_that_is_exact(chance, exact, shown):
    assert percent(chance, exact=exact) == shown


@pytest.mark.parametrize("latex", [r"\nonesuch{x}", r"\begin{aligned} a &= b \end{aligned}"])
def test_a_formula_that_would_be_mangled_stops_the_build(latex):
    with pytest.raises(ValueError, match="cannot typeset"):
        math(latex)
