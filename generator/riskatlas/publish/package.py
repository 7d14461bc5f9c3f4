"""Writes an edition's datasets, with the datapackage.json (Frictionless Data Package v2) that lists them."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from riskatlas.edition import Edition
from riskatlas.publish.writer import Written, write_dataset, write_text
from riskatlas.table import Column, Dataset, Kind

DESCRIPTOR = "datapackage.json"
FORMAT_VERSION = 1
FIELD_TYPES: dict[Kind, dict[str, object]] = {
    Kind.INTEGER: {"type": "integer"},
    Kind.BIG_INTEGER: {"type": "integer", "bigInteger": True},
    Kind.NUMBER: {"type": "number"},
    Kind.TEXT: {"type": "string"},
    Kind.BOOLEAN: {"type": "boolean"},
}

_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "toml": "application/toml"}


def write_package(edition: Edition, root: Path, advance: Callable[[int], object]) -> None:
    """Solve and write every table, and tell `advance` of each further run of rows."""
    resources = []
    for subject in edition.subjects:
        folder = root / subject.folder
        folder.mkdir(parents=True)
        for dataset in subject.datasets:
            in_csv, in_json = write_dataset(folder, dataset, advance)
            # The JSON twin has the schema but not the type, with which the validator would need an optional parser.
            resources.append(_resource(root, in_csv) | {"type": "table"} | _table(dataset))
            resources.append(_resource(root, in_json) | _table(dataset))
        resources += [_resource(root, write_text(folder / name, text)) for name, text in subject.inputs.items()]
    descriptor = {
        "$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
        "name": "risk-atlas",
        "title": "Risk Atlas",
        "description": "Solved Risk battles, Risk maps and the coin game Risk or Safety.",
        "version": edition.name,
        "licenses": [
            {
                "name": "CC-BY-4.0",
                "title": "Creative Commons Attribution 4.0 International",
                "path": "https://creativecommons.org/licenses/by/4.0/",
            }
        ],
        "contributors": [{"title": "The Risk Atlas contributors", "roles": ["creator"]}],
        "riskatlas": {
            "format": FORMAT_VERSION,
            "settings": asdict(edition.settings),
            "subjects": [
                {name: getattr(subject, name) for name in ("topic", "slug", "title", "description")}
                for subject in edition.subjects
            ],
        },
        "resources": resources,
    }
    write_text(root / DESCRIPTOR, json.dumps(descriptor, indent=2, ensure_ascii=False) + "\n")


def _resource(root: Path, file: Written) -> dict[str, Any]:
    path = file.path.relative_to(root).as_posix()
    file_format = file.path.suffix.removeprefix(".")
    return {
        "name": path.replace("/", "."),
        "path": path,
        "format": file_format,
        "mediatype": _MEDIA_TYPES[file_format],
        "encoding": "utf-8",
        "bytes": file.size,
        "hash": f"sha256:{file.sha256}",
    }


def _table(dataset: Dataset) -> dict[str, Any]:
    table = dataset.table
    return {
        "title": table.title,
        "description": table.description,
        "rows": dataset.rows,
        "schema": {
            "fields": [_field(column) for column in table.columns],
            "primaryKey": [column.name for column in table.key],
        },
    }


def _field(column: Column) -> dict[str, Any]:
    limits = {"minimum": column.minimum, "maximum": column.maximum, "enum": list(column.choices) or None}
    constraints = {"required": not column.optional} | {name: at for name, at in limits.items() if at is not None}
    return {"name": column.name, **FIELD_TYPES[column.kind], "description": column.meaning, "constraints": constraints}
