"""What holds for every kind of page."""

import pytest

PAGES = ["", "battles/classic/", "battles/classic/10/", "maps/classic/", "coin/fair/", "methods/", "data/"]


@pytest.mark.parametrize("address", PAGES)
def test_no_page_scrolls_sideways_on_a_phone(visit, site, address):
    page = visit(site + address, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
