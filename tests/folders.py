"""Looking at and into what a build writes."""

import csv
import hashlib
import json


def contents(folder):
    """Every file's hash, by its path."""
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in folder.rglob("*")
        if path.is_file()
    }


def read_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def descriptor(folder):
    return json.loads((folder / "datapackage.json").read_bytes())
