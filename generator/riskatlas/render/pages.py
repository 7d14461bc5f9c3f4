"""Every page of the site. What is there, and what links to what, follows what the edition holds."""

from riskatlas.publish.reader import Package
from riskatlas.render.battles import battle_chapter
from riskatlas.render.coin import coin_chapter
from riskatlas.render.maps import map_chapter
from riskatlas.render.page import Page

_CHAPTERS = {"battles": battle_chapter, "maps": map_chapter, "coin": coin_chapter}


def site_pages(package: Package) -> list[Page]:
    """In the order of the nav."""
    chapters = {topic: _CHAPTERS[topic](package) for topic in package.settings["only"]}
    return [
        Page(address="", title="Risk Atlas", nav=("Home",), template="home.md.jinja", context={"chapters": chapters}),
        *(page for chapter in chapters.values() for page in chapter.pages),
        Page(
            address="methods/",
            title="Methods",
            nav=("Methods",),
            template="methods.md.jinja",
            context={"chapters": chapters},
            files={name: file for chapter in chapters.values() for name, file in chapter.method_files.items()},
        ),
        Page(address="data/", title="Data", nav=("Data",), template="data.md.jinja"),
    ]
