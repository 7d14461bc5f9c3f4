"""Every page of the site. What is there, and what links to what, follows what the edition holds."""

from riskatlas.publish.reader import Package
from riskatlas.render.battles import battle_pages
from riskatlas.render.coin import coin_pages
from riskatlas.render.maps import map_pages
from riskatlas.render.page import Page

# Each gives a subject's main page first.
_TOPIC_PAGES = {"battles": battle_pages, "maps": map_pages, "coin": coin_pages}


def site_pages(package: Package) -> list[Page]:
    """In the order of the nav."""
    chapters = [(subject, _TOPIC_PAGES[subject.topic](subject)) for subject in package.subjects]
    # The home page and the methods quote each topic's first subject.
    topics: dict[str, Page] = {}
    for subject, pages in chapters:
        topics.setdefault(subject.topic, pages[0])
    return [
        Page(address="", title="Risk Atlas", tab="Home", template="home.md.jinja", context={"topics": topics}),
        *(page for _, pages in chapters for page in pages),
        Page(
            address="methods/", title="Methods", tab="Methods", template="methods.md.jinja", context={"topics": topics}
        ),
        Page(address="data/", title="Data", tab="Data", template="data.md.jinja"),
    ]
