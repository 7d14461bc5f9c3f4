"""Reads a map, whatever its format."""

from riskatlas.inputs.source import Catalog, Source
from riskatlas.maps.board import Board
from riskatlas.maps.toml_format import read_toml

BOARDS = Catalog("map", "riskatlas.maps", ("classic",))


def read_board(source: Source) -> Board:
    return read_toml(source)
