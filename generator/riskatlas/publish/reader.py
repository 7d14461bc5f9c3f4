"""Reads a datasets folder back, by its datapackage.json alone."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from riskatlas.publish.cells import ARROW_TYPES, unguard
from riskatlas.publish.package import DESCRIPTOR, FIELD_TYPES
from riskatlas.table import Column, Kind, Table

Row = dict[str, Any]


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # within the datasets folder
    size: int


@dataclass(frozen=True)
class PublishedTable:
    declaration: Table
    row_count: int
    files: tuple[File, ...]
    csv_path: Path

    def rows(self, **at_most: int) -> list[Row]:
        """The rows in key order. With a limit on the first key column, only the head of the file is read."""
        first_key = self.declaration.key[0].name
        kept: list[Row] = []
        for batch in self._batches():
            if first_key in at_most and batch[first_key][0].as_py() > at_most[first_key]:
                break
            for name, limit in at_most.items():
                batch = batch.filter(pc.less_equal(batch[name], limit))
            kept += batch.to_pylist()
        return kept

    def _batches(self) -> Iterator[pa.RecordBatch]:
        kinds = {column.name: column.kind for column in self.declaration.columns}
        types = {name: ARROW_TYPES[kind] for name, kind in kinds.items()}
        # Only an empty cell is undefined: a territory may be called "NA".
        convert = csv.ConvertOptions(column_types=types, null_values=[""], strings_can_be_null=True)
        parse = csv.ParseOptions(newlines_in_values=True)
        with csv.open_csv(self.csv_path, parse_options=parse, convert_options=convert) as batches:
            for batch in batches:
                yield pa.record_batch(
                    {name: unguard(batch[name]) if kind is Kind.TEXT else batch[name] for name, kind in kinds.items()}
                )


@dataclass(frozen=True, kw_only=True)
class PublishedSubject:
    topic: str
    slug: str
    title: str
    description: str
    tables: Mapping[str, PublishedTable]
    inputs: tuple[File, ...]

    @property
    def address(self) -> str:
        """Of its page, and of its folder among the datasets."""
        return f"{self.topic}/{self.slug}/"


@dataclass(frozen=True)
class Package:
    edition: str
    settings: Mapping[str, Any]
    subjects: tuple[PublishedSubject, ...]


def read_package(root: Path) -> Package:
    descriptor = json.loads((root / DESCRIPTOR).read_text(encoding="utf-8"))
    ours = descriptor["riskatlas"]
    subjects = tuple(_subject(root, subject, descriptor["resources"]) for subject in ours["subjects"])
    return Package(descriptor["version"], ours["settings"], subjects)


def _subject(root: Path, subject: dict[str, str], resources: list[dict[str, Any]]) -> PublishedSubject:
    folder = f"{subject['topic']}/{subject['slug']}/"
    listed = {File(PurePosixPath(r["path"]), r["bytes"]): r for r in resources if r["path"].startswith(folder)}
    tables = {
        file.path.stem: PublishedTable(
            declaration=_declaration(file.path.stem, resource),
            row_count=resource["rows"],
            files=tuple(twin for twin in listed if twin.path.stem == file.path.stem),
            csv_path=root / file.path,
        )
        for file, resource in listed.items()
        if resource["format"] == "csv"
    }
    return PublishedSubject(**subject, tables=tables, inputs=tuple(f for f in listed if "schema" not in listed[f]))


def _declaration(name: str, resource: dict[str, Any]) -> Table:
    columns = tuple(_column(field) for field in resource["schema"]["fields"])
    keys = len(resource["schema"]["primaryKey"])
    return Table(
        name=name,
        title=resource["title"],
        description=resource["description"],
        key=columns[:keys],
        values=columns[keys:],
    )


def _column(field: dict[str, Any]) -> Column:
    typed = {name: field[name] for name in ("type", "bigInteger") if name in field}
    constraints = field["constraints"]
    return Column(
        field["name"],
        next(kind for kind, spelled in FIELD_TYPES.items() if spelled == typed),
        field["description"],
        minimum=constraints.get("minimum"),
        maximum=constraints.get("maximum"),
        choices=tuple(constraints.get("enum", ())),
        optional=not constraints["required"],
    )
