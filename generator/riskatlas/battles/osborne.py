"""Osborne's matrix method: the independent check on the sweep.

States (a, d) with armies on both sides are transient, and the rest absorb. With Q the transitions among the former and
R those into the latter, F = (I - Q)^-1 R holds the chance of every ending from every start. Each column of `odds` is
then a plain sum over a row of F, which has nothing in common with the sweep but the roll chances.

J. A. Osborne, "Markov Chains for the RISK Board Game Revisited", Mathematics Magazine 76(2), 2003, 129-135.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import spsolve_triangular

from riskatlas.battles.rolls import Rolls
from riskatlas.table import Batch

TOLERANCE = 1e-11


def matrix_odds(rolls: Rolls, *, attackers: int, defenders: int) -> dict[str, NDArray[np.float64]]:
    """Every value column of `odds`, in key order."""
    transient = list(product(range(1, attackers + 1), range(1, defenders + 1)))
    absorbing = [(a, 0) for a in range(1, attackers + 1)] + [(0, d) for d in range(1, defenders + 1)]
    transitions = _transitions(rolls, transient, absorbing)
    q, r = transitions[:, : len(transient)], transitions[:, len(transient) :]
    i_minus_q = sparse.csr_array(sparse.eye_array(len(transient)) - q)  # lower triangular, as armies only fall
    f = spsolve_triangular(i_minus_q, r.toarray())

    starts, endings = np.array(transient), np.array(absorbing)
    win = f[:, :attackers].sum(axis=1)
    columns = {
        "win": win,
        "loss": f[:, attackers:].sum(axis=1),
        "mean_survivors_if_win": f @ endings[:, 0] / win,
        "mean_rounds": spsolve_triangular(i_minus_q, np.ones(len(transient))),
    }
    for side, name in enumerate(("attacker", "defender")):
        losses = starts[:, side, np.newaxis] - endings[:, side]
        mean = (f * losses).sum(axis=1)
        columns[f"mean_{name}_losses"] = mean
        columns[f"sd_{name}_losses"] = np.sqrt((f * (losses - mean[:, np.newaxis]) ** 2).sum(axis=1))
    return columns


def confirm(rolls: Rolls, rows: Batch, *, size: int) -> None:
    """Raise unless the rows of `odds` with at most `size` a side agree with the matrix method."""
    attackers, defenders = np.asarray(rows["attackers"]), np.asarray(rows["defenders"])
    small = (attackers <= size) & (defenders <= size)
    if not small.any():
        return
    attackers, defenders = attackers[small], defenders[small]
    for name, expected in matrix_odds(rolls, attackers=size, defenders=size).items():
        found = np.asarray(rows[name])[small]
        wrong = ~np.isclose(found, expected.reshape(size, size)[attackers - 1, defenders - 1], rtol=TOLERANCE, atol=0)
        if wrong.any():
            battle = f"{attackers[wrong][0]} v {defenders[wrong][0]}"
            raise ArithmeticError(f"the sweep and Osborne's matrix method disagree on {name} at {battle}")


def _transitions(
    rolls: Rolls, transient: list[tuple[int, int]], absorbing: list[tuple[int, int]]
) -> "sparse.csr_array[np.float64]":
    """Q and R side by side."""
    index = {state: number for number, state in enumerate(transient + absorbing)}
    most_attacker_dice, most_defender_dice = max(rolls)
    sources, targets, chances = [], [], []
    for a, d in transient:
        dice = min(a, most_attacker_dice), min(d, most_defender_dice)
        for defender_losses, chance in enumerate(rolls[dice]):
            sources.append(index[a, d])
            targets.append(index[a - (min(dice) - defender_losses), d - defender_losses])
            chances.append(float(chance))
    return sparse.csr_array((np.array(chances), (sources, targets)), shape=(len(transient), len(index)))
