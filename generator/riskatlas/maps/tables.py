"""The tables published for a map."""

from functools import cache, partial

from riskatlas.maps.board import Board
from riskatlas.maps.continents import measure_continents
from riskatlas.maps.territories import measure_territories
from riskatlas.maps.toml_format import to_toml
from riskatlas.table import Column, Dataset, Kind, Subject, Table, amount, count, share

TERRITORIES = Table(
    name="territories",
    title="Territories",
    description="How easy each territory is to defend, and how central it is. A ratio over zero is left empty.",
    key=(Column("territory", Kind.TEXT, "The territory's name."),),
    values=(
        Column("continent", Kind.TEXT, "The continent that it belongs to."),
        Column(
            "kind",
            Kind.TEXT,
            "A door can be attacked from another continent; an inland territory cannot.",
            choices=("door", "inland"),
        ),
        count("neighbors", "Territories that can attack it."),
        count("internal", "Neighbors in its own continent."),
        count("external", "Neighbors in other continents."),
        share("insularity", "1 / neighbors.", optional=True),
        Column("inland_bonus", Kind.INTEGER, "1 if inland, else 0.", minimum=0, maximum=1),
        share("homeland", "(internal + external / players) / neighbors.", optional=True),
        share("security", "Internal neighbors that are inland / neighbors.", optional=True),
        share(
            "attractiveness",
            "The mean of insularity, inland bonus, homeland and security. Higher is easier to defend.",
            optional=True,
        ),
        share("sibling_attractiveness", "Attractiveness, with security taken as internal / neighbors.", optional=True),
        share("betweenness", "Its mean share of the shortest routes from one other territory to another."),
        share(
            "closeness",
            "1 / the mean number of attacks needed to reach it, times the share of other territories that can.",
        ),
        Column("chokepoint", Kind.BOOLEAN, "Whether taking it away cuts the map apart, with direction ignored."),
    ),
)

CONTINENTS = Table(
    name="continents",
    title="Continents",
    description="What each continent pays, and how hard it is to hold. A ratio over zero is left empty.",
    key=(Column("continent", Kind.TEXT, "The continent's name."),),
    values=(
        count("bonus", "Armies a turn for holding all of it."),
        count("territories", "Territories in it."),
        count("doors", "Its territories that can be attacked from outside."),
        count("entries", "Borders that lead in from outside."),
        amount("bonus_per_territory", "Bonus / territories.", optional=True),
        amount("bonus_per_entry", "Bonus / entries.", optional=True),
        amount("bonus_per_door", "Bonus / doors.", optional=True),
        share("isolation", "1 / doors.", optional=True),
        amount("supply", "Bonus / doors: the same ratio, under its name in the attractiveness formula.", optional=True),
        share("quality", "The mean attractiveness of its territories.", optional=True),
        share(
            "attractiveness",
            "The mean of territories / the map's most, isolation, supply / the map's largest, and quality. "
            "Higher is better to defend.",
            optional=True,
        ),
        share(
            "sibling_attractiveness",
            "Attractiveness, with quality taken from its territories' sibling attractiveness.",
            optional=True,
        ),
    ),
)

BORDERS = Table(
    name="borders",
    title="Borders",
    description="One row for each direction of attack, so a two-way border has two.",
    key=(
        Column("source", Kind.TEXT, "The territory that attacks."),
        Column("target", Kind.TEXT, "The territory that it can attack."),
    ),
)


def map_subject(slug: str, board: Board, *, players: int) -> Subject:
    territories = cache(partial(measure_territories, board, players=players))
    borders = [{"source": source, "target": target} for source, target in board.borders()]
    return Subject(
        topic="maps",
        slug=slug,
        title=board.title,
        description=board.description,
        inputs={"map.toml": to_toml(board)},
        datasets=(
            Dataset(TERRITORIES, len(board.territories), lambda: [TERRITORIES.batch(map(vars, territories()))]),
            Dataset(
                CONTINENTS,
                len(board.continents),
                lambda: [CONTINENTS.batch(map(vars, measure_continents(board, territories())))],
            ),
            Dataset(BORDERS, len(borders), lambda: [BORDERS.batch(borders)]),
        ),
    )
