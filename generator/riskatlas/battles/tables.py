"""The tables published for a rule set."""

from collections.abc import Iterator
from functools import partial

from riskatlas.battles import osborne
from riskatlas.battles.odds import SMALLEST_CHANCE, odds
from riskatlas.battles.rolls import Rolls, roll_chances
from riskatlas.battles.rules import Rules
from riskatlas.table import Batch, Column, Dataset, Kind, Subject, Table, amount, count, share

CHECKED_SIZE = 30
"""Every build holds the battles up to this size to Osborne's matrix method."""

ROLLS = Table(
    name="rolls",
    title="Roll probabilities",
    description="The chance of each result of one roll, counted over every possible throw.",
    key=(
        count("attacker_dice", "Dice that the attacker throws.", minimum=1),
        count("defender_dice", "Dice that the defender throws.", minimum=1),
        count("defender_losses", "Armies that the defender loses in this roll."),
    ),
    values=(
        count("attacker_losses", "Armies that the attacker loses in this roll."),
        share("probability", "Chance of this result."),
        Column("numerator", Kind.BIG_INTEGER, "Numerator of the exact chance, in lowest terms."),
        Column("denominator", Kind.BIG_INTEGER, "Denominator of the exact chance, in lowest terms."),
    ),
)

ODDS = Table(
    name="odds",
    title="Battle odds",
    description="Every battle up to the cap, fought until one side has no armies left.",
    key=(
        count("attackers", "Armies that fight, not counting the one that must stay behind.", minimum=1),
        count("defenders", "Armies in the territory under attack.", minimum=1),
    ),
    values=(
        share("win", "Chance that the attacker takes the territory."),
        share("loss", "Chance that the attacker loses every fighting army."),
        amount("mean_attacker_losses", "Mean number of armies that the attacker loses, win or lose."),
        amount("mean_defender_losses", "Mean number of armies that the defender loses, win or lose."),
        amount("sd_attacker_losses", "Standard deviation of the attacker's losses."),
        amount("sd_defender_losses", "Standard deviation of the defender's losses."),
        amount(
            "mean_survivors_if_win",
            f"Mean number of attackers left, given a win. Empty where win is under {SMALLEST_CHANCE}.",
            optional=True,
        ),
        amount("mean_rounds", "Mean number of rolls until the battle ends."),
    ),
)


def battle_subject(slug: str, rules: Rules, *, cap: int, detail_cap: int) -> Subject:
    rolls = roll_chances(rules)
    return Subject(
        topic="battles",
        slug=slug,
        title=rules.title,
        description=rules.sentence(),
        inputs={"rules.toml": rules.to_toml()},
        datasets=(
            Dataset(ROLLS, sum(map(len, rolls.values())), partial(_roll_rows, rolls)),
            Dataset(ODDS, cap * cap, partial(_odds_rows, rolls, cap)),
        ),
    )


def _roll_rows(rolls: Rolls) -> Iterator[Batch]:
    yield ROLLS.batch(
        {
            "attacker_dice": dice[0],
            "defender_dice": dice[1],
            "defender_losses": losses,
            "attacker_losses": min(dice) - losses,
            "probability": float(chance),
            "numerator": chance.numerator,
            "denominator": chance.denominator,
        }
        for dice, chances in rolls.items()
        for losses, chance in enumerate(chances)
    )


def _odds_rows(rolls: Rolls, cap: int) -> Iterator[Batch]:
    for rows in odds(rolls, attackers=cap, defenders=cap):
        osborne.confirm(rolls, rows, size=CHECKED_SIZE)
        yield rows
