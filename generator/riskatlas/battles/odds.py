"""The odds of a battle fought to the end: who wins, at what cost, and in how many rolls.

Each quantity is a mean over the results of the next roll, so each is a sum of positive terms and keeps its relative
accuracy however small it gets. That is why the sweep carries both `win` and `loss`, and both the armies lost and the
armies left, rather than taking one from the other. Variances follow the law of total variance,

    Var(state) = sum over results of  p (Var(next) + (left(next) - left(state))^2),

which never subtracts two near-equal squares.
"""

from collections.abc import Callable, Iterator

import numpy as np

from riskatlas.battles.rolls import Dice, Rolls
from riskatlas.battles.sweep import Band, Floats, Integers, sweep
from riskatlas.table import Batch

SMALLEST_CHANCE = 1e-300
SMALLEST_DEVIATION = 1e-140
"""Below these, floats run out of digits, and we publish 0."""

# The quantities that the sweep carries. A slice holds the attacker's, then the defender's.
_QUANTITIES = 9
_WINS, _LEFT, _LOST, _VARIANCE, _ROUNDS = slice(0, 2), slice(2, 4), slice(4, 6), slice(6, 8), 8


class _Moments:
    """The recurrence for sides that always throw every die they may."""

    def __init__(self, rolls: Rolls) -> None:
        self.most_dice = max(rolls)
        self._chances = {dice: np.array(chances, dtype=float) for dice, chances in rolls.items()}
        self._added = {dice: np.zeros((_QUANTITIES, 1)) for dice in rolls}
        for dice, chances in rolls.items():
            defender_losses = sum(losses * chance for losses, chance in enumerate(chances))
            self._added[dice][_LOST, 0] = float(min(dice) - defender_losses), float(defender_losses)
            self._added[dice][_ROUNDS] = 1

    def ended(self, attackers: Integers, defenders: Integers) -> Floats:
        values = np.zeros((_QUANTITIES, len(attackers)))
        values[_WINS] = attackers > 0, defenders > 0
        values[_LEFT] = attackers, defenders
        return values

    def step(self, dice: Dice, after: Callable[[int], Floats]) -> Floats:
        chances, results = self._chances[dice], after(min(dice))
        values: Floats = results @ chances + self._added[dice]
        values[_VARIANCE] += (results[_LEFT] - values[_LEFT, :, np.newaxis]) ** 2 @ chances
        return values


def odds(rolls: Rolls, *, attackers: int, defenders: int) -> Iterator[Batch]:
    """The rows of the `odds` table, in key order."""
    return map(_rows, sweep(_Moments(rolls), attackers=attackers, defenders=defenders))


def _rows(band: Band) -> Batch:
    columns = band.values.shape[2]
    armies = np.array(np.meshgrid(band.attackers, range(1, columns + 1), indexing="ij")).reshape(2, -1)
    values = band.values.reshape(_QUANTITIES, -1)
    # The rounded roll chances do not sum to exactly 1. Scaling parts to their known whole cancels that drift, and
    # keeps a chance from passing 1 or the losses from passing the armies.
    chances = values[_WINS] / values[_WINS].sum(axis=0)
    losses = armies * (values[_LOST] / (values[_LOST] + values[_LEFT]))
    deviations = np.sqrt(values[_VARIANCE])
    chances[chances < SMALLEST_CHANCE] = 0
    deviations[deviations < SMALLEST_DEVIATION] = 0
    can_win = chances[0] > 0
    survivors = np.divide(values[_LEFT][0], values[_WINS][0], out=np.ones(can_win.shape), where=can_win)
    return {
        "attackers": armies[0],
        "defenders": armies[1],
        "win": chances[0],
        "loss": chances[1],
        "mean_attacker_losses": losses[0],
        "mean_defender_losses": losses[1],
        "sd_attacker_losses": deviations[0],
        "sd_defender_losses": deviations[1],
        "mean_survivors_if_win": np.ma.masked_array(survivors.clip(1, armies[0]), mask=~can_win),
        "mean_rounds": values[_ROUNDS],
    }
