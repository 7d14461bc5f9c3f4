"""How each kind of value is held in Arrow, and spelled in CSV and JSON."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from riskatlas.table import Kind

ARROW_TYPES = {
    Kind.INTEGER: pa.int64(),
    Kind.BIG_INTEGER: pa.string(),
    Kind.NUMBER: pa.float64(),
    Kind.TEXT: pa.string(),
    Kind.BOOLEAN: pa.bool_(),
}

# Text that a spreadsheet would run. Leading apostrophes count too, so that adding one can always be undone.
_FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"


def to_arrow(kind: Kind, values: Sequence[Any] | NDArray[Any]) -> pa.Array:
    if not isinstance(values, np.ndarray) and (convert := {Kind.NUMBER: float, Kind.BIG_INTEGER: str}.get(kind)):
        values = [None if value is None else convert(value) for value in values]
    return pa.array(values, type=ARROW_TYPES[kind])


def spell(kind: Kind, values: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The CSV cells and the JSON values. Numbers take the fewest digits that read back as the same float."""
    in_csv = in_json = values.cast(pa.string())
    if kind in (Kind.TEXT, Kind.BIG_INTEGER):
        in_json = pa.array([json.dumps(text, ensure_ascii=False) for text in values.to_pylist()], pa.string())
    if kind is Kind.TEXT:
        guarded = pc.replace_substring_regex(values, f"^({_FORMULA})", r"'\1", max_replacements=1)
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(guarded, '"', '""'), '"', "")
        in_csv = pc.if_else(pc.match_substring_regex(guarded, '[",\r\n]'), quoted, guarded)
    return in_csv.fill_null(""), in_json.fill_null("null")


def unguard(cells: pa.Array) -> pa.Array:
    """Text from a CSV file, without the apostrophe that keeps it from running as a formula."""
    return pc.replace_substring_regex(cells, f"^'({_FORMULA})", r"\1", max_replacements=1)
