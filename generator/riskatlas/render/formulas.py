"""Typesets LaTeX as MathML at build time, so that formulas need no script."""

from latex2mathml.converter import convert
from markupsafe import Markup


def math(latex: str) -> Markup:
    """Within a line of text. Markdown would take a bare <math> at the start of a line for a block."""
    return Markup("<span>{}</span>").format(_typeset(latex, "inline"))


def formula(latex: str) -> Markup:
    """On a line of its own, which scrolls if the screen is too narrow."""
    return Markup('<div class="formula" tabindex="0" data-search-exclude>{}</div>').format(_typeset(latex, "block"))


def _typeset(latex: str, display: str) -> Markup:
    mathml = convert(" ".join(str(latex).split()), display=display)
    # The converter mangles these in silence.
    if "\\" in mathml or "aligned" in latex:
        raise ValueError(f"cannot typeset {latex!r}: it has an unknown command or environment")
    return Markup(mathml)
