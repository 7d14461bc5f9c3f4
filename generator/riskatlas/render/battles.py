"""The pages of a rule set."""

from itertools import groupby
from operator import itemgetter

from riskatlas.publish.reader import Package, PublishedSubject, Row
from riskatlas.render.formats import counted
from riskatlas.render.page import Chapter, Page

GRID_SIZE = 30
PAGES_SIZE = 100  # MkDocs takes some 35 ms a page
EXAMPLE = (10, 7)


def battle_chapter(package: Package) -> Chapter:
    pages = [page for subject in package.about("battles").values() for page in _pages(subject)]
    return Chapter(pages=pages, facts={**pages[0].context, "main": pages[0]})


def _pages(subject: PublishedSubject) -> list[Page]:
    """The rule set's page, then one for each number of attackers."""
    odds = subject.tables["odds"].rows(attackers=PAGES_SIZE, defenders=PAGES_SIZE)
    attacks = {attackers: list(rows) for attackers, rows in groupby(odds, itemgetter("attackers"))}
    size = len(attacks)
    example = attacks[min(EXAMPLE[0], size)][min(EXAMPLE[1], size) - 1]
    rule_set = Page(
        address=subject.address,
        title=f"Battle odds: {subject.title}",
        nav=("Battles", subject.title),
        template="battles/rules.md.jinja",
        context={
            "subject": subject,
            "example": example,
            "grid": [battles[:GRID_SIZE] for battles in attacks.values()][:GRID_SIZE],
            "rolls": subject.tables["rolls"].rows(),
            "pages_size": size,
        },
    )
    if subject.slug != "classic":
        return [rule_set]
    return [rule_set, *(_attackers_page(subject, battles, size) for battles in attacks.values())]


def _attackers_page(subject: PublishedSubject, battles: list[Row], size: int) -> Page:
    attackers = battles[0]["attackers"]
    favored = [battle for battle in battles if battle["win"] > battle["loss"]]
    return Page(
        address=f"{subject.address}{attackers}/",
        title=f"Odds for {counted(attackers, 'attacker')}",
        template="battles/attackers.md.jinja",
        context={
            "subject": subject,
            "attackers": attackers,
            "battles": battles,
            "last_favored": favored[-1] if favored else None,
            "always_favored": len(favored) == len(battles),
            "fewer": attackers - 1 or None,
            "more": attackers + 1 if attackers < size else None,
        },
    )
