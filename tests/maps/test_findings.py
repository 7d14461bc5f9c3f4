from fractions import Fraction

from riskatlas.maps.findings import Finding, find_faults
from riskatlas.maps.tables import map_subject
from tests.maps.boards import sketch


def test_links_that_may_be_slips_are_found():
    board = sketch({"A": "a b c source", "B": "sink x island", "C": ""}, "a-b b-c c-x source>a source>b x>sink")
    assert find_faults(board) == [
        Finding("continent in pieces", "B", "island;sink"),
        Finding("empty continent", "C"),
        Finding("no way back", "sink"),
        Finding("one-way border", "source", "a;b"),
        Finding("one-way border", "x", "sink"),
        Finding("unreachable", "island"),
        Finding("unreachable", "source"),
    ]


def test_a_bonus_is_out_of_line_only_by_both_a_factor_and_a_gap():
    def faults(*bonuses):  # each continent is one door, so its expected bonus is the median
        board = sketch({name: name for name in "abcde"}, "a-b b-c c-d d-e", dict(zip("abcde", bonuses, strict=True)))
        return find_faults(board)

    assert faults(2, 3, 4, 7, 8) == [Finding("high bonus", "e", None, Fraction(4)), Finding("low bonus", "a", None, 4)]
    assert faults(0, 1, 1, 1, 2) == []


def test_warnings_take_a_few_lines_however_much_is_wrong():
    names = [f"t{number:02}" for number in range(30)]
    board = sketch({"A": ["hub", *names], "B": ""}, " ".join(f"{name}>hub" for name in names))
    one_way, unreachable, empty = map_subject("my", board, players=4).warnings
    assert one_way == (
        "30 one-way borders: 't00' to 'hub', 't01' to 'hub', 't02' to 'hub' and 27 more in the findings table"
    )
    assert unreachable.startswith("30 territories that cannot be reached: 't00'")
    assert empty == "1 continent with no territories: 'B'"
