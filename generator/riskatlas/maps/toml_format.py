"""Our own map format."""

import tomli_w

from riskatlas.inputs.source import Source
from riskatlas.inputs.toml_fields import Field
from riskatlas.maps.board import Board, Continent, Territory


def read_toml(source: Source) -> Board:
    fields = Field.parse(source).value
    return Board(
        title=fields["title"],
        description=fields["description"],
        continents=tuple(Continent(name, entry["bonus"]) for name, entry in fields["continents"].items()),
        territories=tuple(
            Territory(name, entry["continent"], frozenset(entry["attacks"]))
            for name, entry in fields["territories"].items()
        ),
    )


def to_toml(board: Board) -> str:
    return tomli_w.dumps(
        {
            "title": board.title,
            "description": board.description,
            "continents": {continent.name: {"bonus": continent.bonus} for continent in board.continents},
            "territories": {
                territory.name: {"continent": territory.continent, "attacks": sorted(territory.attacks)}
                for territory in board.territories
            },
        }
    )
