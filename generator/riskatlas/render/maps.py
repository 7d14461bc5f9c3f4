"""The page of a map."""

import re
from collections import defaultdict
from dataclasses import dataclass

from riskatlas.publish.reader import Package, PublishedSubject, Row
from riskatlas.render.page import Chapter, Page


@dataclass(frozen=True)
class Ends:
    """The names at either end of a ranking, with all that tie."""

    highest: list[str]
    lowest: list[str]


def map_chapter(package: Package) -> Chapter:
    pages = [page for subject in package.about("maps").values() for page in _pages(subject)]
    return Chapter(pages=pages, facts={**pages[0].context, "main": pages[0]})


def _pages(subject: PublishedSubject) -> list[Page]:
    territories, continents = subject.tables["territories"].rows(), subject.tables["continents"].rows()
    targets = defaultdict(list)
    for border in subject.tables["borders"].rows():
        targets[border["source"]].append(border["target"])
    page = Page(
        address=subject.address,
        title=f"Territories and continents: {subject.title}",
        nav=("Maps",),
        template="maps/map.md.jinja",
        context={
            "subject": subject,
            "territories": _ranked(territories, "attractiveness"),
            "continents": _ranked(continents, "attractiveness"),
            "targets": targets,
            "anchor": _anchor,
            "territory_ends": _ends(territories, "territory", "attractiveness"),
            "sibling_ends": _ends(territories, "territory", "sibling_attractiveness"),
            "continent_ends": _ends(continents, "continent", "attractiveness"),
            "per_door_ends": _ends(continents, "continent", "bonus_per_door"),
        },
    )
    return [page]


def _anchor(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower())


def _ranked(rows: list[Row], measure: str) -> list[Row]:
    return sorted(rows, key=lambda row: -row[measure])


def _ends(rows: list[Row], name: str, measure: str) -> Ends:
    values = [row[measure] for row in rows]
    return Ends(*([row[name] for row in rows if row[measure] == end] for end in (max(values), min(values))))
