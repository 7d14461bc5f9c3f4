"""Writes one dataset as CSV and JSON, a batch at a time."""

import hashlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from riskatlas.publish.cells import spell, to_arrow
from riskatlas.publish.checks import TableError, check
from riskatlas.table import Dataset

_ROWS_AT_ONCE = 32_768


@dataclass(frozen=True)
class Written:
    path: Path
    size: int
    sha256: str


class _HashedFile:
    """Hashes as it writes, which spares reading gigabytes back."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._hash = hashlib.sha256()

    def write(self, text: bytes | memoryview) -> None:
        self._file.write(text)
        self._hash.update(text)

    def written(self) -> Written:
        return Written(Path(self._file.name), self._file.tell(), self._hash.hexdigest())


def write_text(path: Path, text: str) -> Written:
    with path.open("wb") as file:
        hashed = _HashedFile(file)
        hashed.write(text.encode())
        return hashed.written()


def write_dataset(folder: Path, dataset: Dataset, advance: Callable[[int], object]) -> tuple[Written, Written]:
    """Write NAME.csv and NAME.json, and tell `advance` of each further run of rows."""
    table = dataset.table
    names = [column.name for column in table.columns]
    # A row's text is its cells with these around them. A JSON row brings the comma that ends the row before it.
    csv_glue = ["", *[","] * (len(names) - 1), "\n"]
    json_glue = [f",\n{{{json.dumps(names[0])}:", *(f",{json.dumps(name)}:" for name in names[1:]), "}"]
    with (folder / f"{table.name}.csv").open("wb") as first, (folder / f"{table.name}.json").open("wb") as second:
        csv_file, json_file = _HashedFile(first), _HashedFile(second)
        csv_file.write(f"{','.join(names)}\n".encode())
        json_file.write(b"[")
        for number, rows in enumerate(_checked_rows(dataset)):
            cells = [spell(column.kind, rows[column.name].combine_chunks()) for column in table.columns]
            csv_file.write(_join(csv_glue, [in_csv for in_csv, _ in cells]))
            json_file.write(_join(json_glue, [in_json for _, in_json in cells])[0 if number else 1 :])
            advance(len(rows))
        json_file.write(b"\n]\n")
        return csv_file.written(), json_file.written()


def _checked_rows(dataset: Dataset) -> Iterator[pa.Table]:
    table, previous, total = dataset.table, None, 0
    for batch in dataset.batches():
        whole = pa.table({column.name: to_arrow(column.kind, batch[column.name]) for column in table.columns})
        for start in range(0, len(whole), _ROWS_AT_ONCE):
            rows = whole.slice(start, _ROWS_AT_ONCE)
            check(table, rows, previous=previous)
            yield rows
            previous = rows
        total += len(whole)
    if total != dataset.rows:
        raise TableError(f"{table.name}: {total} rows, not the {dataset.rows} declared")


def _join(glue: list[str], cells: list[pa.Array]) -> memoryview:
    """The bytes of all the rows, without making a Python string of any."""
    pieces = [piece for pair in zip(glue, cells, strict=False) for piece in pair]
    lines = pc.binary_join_element_wise(*pieces, glue[-1], "")
    _, offsets, text = lines.buffers()
    return memoryview(text)[: np.frombuffer(offsets, np.int32)[len(lines)]]
