"""The checks that every row passes on its way to a file. A failure is a fault in a solver, never bad input."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from riskatlas.table import Column, Kind, Table


class TableError(Exception):
    """Rows that break their table's declaration."""


def check(table: Table, rows: pa.Table, *, previous: pa.Table | None) -> None:
    """Raise unless `rows` fit the declaration, and their keys rise from the `previous` rows on."""
    keys = rows.select([column.name for column in table.key])
    for column in table.columns:
        for fault, found in _faults(column, rows[column.name]):
            _refuse(table, keys, f"{column.name} is {fault}", found)
    if previous is not None:
        keys = pa.concat_tables([previous.select(keys.column_names).slice(len(previous) - 1), keys])
    earlier, later = keys.slice(0, len(keys) - 1), keys.slice(1)
    rising = pa.scalar(False)
    for name in reversed(keys.column_names):
        rising = pc.if_else(pc.equal(earlier[name], later[name]), rising, pc.less(earlier[name], later[name]))
    _refuse(table, later, "the key is repeated or out of order", pc.invert(rising))


def _faults(column: Column, values: pa.ChunkedArray) -> Iterator[tuple[str, pa.ChunkedArray]]:
    if not column.optional:
        yield "missing", values.is_null()
    if column.kind is Kind.NUMBER:
        yield "not finite", pc.invert(pc.is_finite(values))
    if column.minimum is not None:
        yield f"under {column.minimum}", pc.less(values, column.minimum)
    if column.maximum is not None:
        yield f"over {column.maximum}", pc.greater(values, column.maximum)
    if column.choices:
        yield "not one of its choices", pc.invert(pc.is_in(values, pa.array([*column.choices, None])))


def _refuse(table: Table, keys: pa.Table, fault: str, found: pa.ChunkedArray) -> None:
    if pc.any(found).as_py():
        raise TableError(f"{table.name}: {fault} at {keys.filter(found).to_pylist()[0]}")
