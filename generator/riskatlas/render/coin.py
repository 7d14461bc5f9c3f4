"""The page of a coin."""

from itertools import groupby
from operator import itemgetter

from riskatlas.publish.reader import Package, PublishedSubject
from riskatlas.render.page import Chapter, Page

TABLE_SIZE = 20
EXAMPLE = (13, 4)
_TOSS_SHADES = (4, 3, 2, 1, 0)  # for 1, 2, 3, 4 and more heads


def coin_chapter(package: Package) -> Chapter:
    pages = [page for subject in package.about("coin").values() for page in _pages(subject)]
    return Chapter(pages=pages, facts={**pages[0].context, "main": pages[0]})


def _pages(subject: PublishedSubject) -> list[Page]:
    strategy = subject.tables["strategy"].rows(need=TABLE_SIZE, opponent_need=TABLE_SIZE)
    plans = [plan | {"shade": _TOSS_SHADES[min(plan["tosses"], len(_TOSS_SHADES)) - 1]} for plan in strategy]
    grid = [list(rows) for _, rows in groupby(plans, itemgetter("need"))]
    need, opponent_need = (min(points, len(grid)) for points in EXAMPLE)
    page = Page(
        address=subject.address,
        title=f"Risk or Safety: {subject.title}",
        nav=("Coin game",),
        template="coin/coin.md.jinja",
        context={
            "subject": subject,
            "grid": grid,
            "example": grid[need - 1][opponent_need - 1],
            "opening": grid[-1][-1],
        },
    )
    return [page]
