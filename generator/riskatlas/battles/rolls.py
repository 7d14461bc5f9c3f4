"""One roll of the dice, counted exactly over every possible throw."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from riskatlas.battles.rules import Rules

Throw = tuple[int, ...]
"""One side's dice, highest first."""

Dice = tuple[int, int]
"""How many dice the attacker and the defender throw."""

Rolls = Mapping[Dice, tuple[Fraction, ...]]
"""The chance that the defender loses 0, 1, ... armies. The attacker loses the other pairs."""


def throws(dice: tuple[int, ...]) -> Counter[Throw]:
    """In how many ways dice with these numbers of faces give each throw."""
    return Counter(tuple(sorted(shown, reverse=True)) for shown in product(*(range(1, faces + 1) for faces in dice)))


def defender_losses(rules: Rules, attack: Throw, defense: Throw) -> int:
    pairs = zip(attack, defense, strict=False)
    return sum(mine > theirs or (mine == theirs and rules.ties == "attacker") for mine, theirs in pairs)


def roll_chances(rules: Rules) -> Rolls:
    """Osborne's pi(i, j, k): the chance that the defender loses k armies when i dice meet j."""
    rolls = {}
    for dice in product(range(1, len(rules.attacker.dice) + 1), range(1, len(rules.defender.dice) + 1)):
        attacks, defenses = throws(rules.attacker.dice[: dice[0]]), throws(rules.defender.dice[: dice[1]])
        ways = [0] * (min(dice) + 1)
        for attack, defense in product(attacks, defenses):
            ways[defender_losses(rules, attack, defense)] += attacks[attack] * defenses[defense]
        rolls[dice] = tuple(Fraction(way, sum(ways)) for way in ways)
    return rolls
