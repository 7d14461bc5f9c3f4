"""Prints the benchmark as a Markdown table, and exits 1 if a goal is missed.

Arguments pick some of its parts: battles, coin, writing, building, scaling.
"""

import platform
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import battles, coin, commands
from benchmarks.measure import Measure, Result, function, side_by_side


def results(wanted: list[str]) -> Iterator[Result]:
    for name, races in (("battles", battles.RACES), ("coin", coin.RACES)):
        for race in races if name in wanted or not wanted else ():
            ours, theirs = side_by_side(partial(function, race.ours), partial(function, race.theirs))
            same = race.same(ours.answer, theirs.answer)
            yield Result(work=race.work, beside=race.beside, ours=ours, theirs=theirs, goal=race.goal, same=same)
    for row in (commands.writing, commands.building, commands.scaling):
        if row.__name__ in wanted or not wanted:
            with tempfile.TemporaryDirectory() as scratch:
                yield row(Path(scratch))


def _times(ratio: float) -> str:
    return f"{ratio:.1f} times faster" if ratio >= 1 else f"{1 / ratio:.1f} times the time"


def _cost(measure: Measure) -> str:
    return f"{measure.seconds:.3g} s, {measure.peak_bytes / 1e6:,.0f} MB"


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| work | ours | beside | theirs | result | goal | |\n|---|---|---|---|---|---|---|")
    missed = False
    for row in results(sys.argv[1:]):
        verdict = "met" if row.met else "MISSED" if row.same else "ANSWERS DIFFER"
        memory = f", under {row.most_bytes / 1e6:,.0f} MB" if row.most_bytes < float("inf") else ""
        cells = row.work, _cost(row.ours), row.beside, _cost(row.theirs), _times(row.ratio), _times(row.goal) + memory
        print(f"| {' | '.join(cells)} | {verdict} |", flush=True)
        missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
