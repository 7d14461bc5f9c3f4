"""The page of a coin."""

from itertools import groupby
from operator import itemgetter

from riskatlas.publish.reader import PublishedSubject
from riskatlas.render.page import Page

TABLE_SIZE = 20
EXAMPLE = (13, 4)
_TOSS_SHADES = (4, 3, 2, 1, 0)  # for 1, 2, 3, 4 and more heads


def coin_pages(subject: PublishedSubject) -> list[Page]:
    strategy = subject.tables["strategy"].rows(need=TABLE_SIZE, opponent_need=TABLE_SIZE)
    plans = [plan | {"shade": _TOSS_SHADES[min(plan["tosses"], len(_TOSS_SHADES)) - 1]} for plan in strategy]
    grid = [list(rows) for _, rows in groupby(plans, itemgetter("need"))]
    need, opponent_need = (min(points, len(grid)) for points in EXAMPLE)
    page = Page(
        address=subject.address,
        title=f"Risk or Safety: {subject.title}",
        tab="Coin game",
        template="coin/coin.md.jinja",
        context={
            "subject": subject,
            "grid": grid,
            "example": grid[need - 1][opponent_need - 1],
            "opening": grid[-1][-1],
        },
    )
    return [page]
