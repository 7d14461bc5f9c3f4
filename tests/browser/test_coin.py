"""The coin pages: the form that says whether to bank or toss, against the Python solver."""

import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from riskatlas import coin_state, coin_table

FIELDS = ("target", "open", "saved", "opponent_saved")

EVERY_ACTION = """async ([root, target]) => {
  const { choose } = await import(`${root}assets/coin/choice.js`);
  const { outlookAgainst } = await import(`${root}assets/coin/tiles.js`);
  const coin = JSON.parse(document.getElementById("advice-coin").textContent);
  const outlooks = [];
  for (let need = 1; need <= target; need++) outlooks[need] = await outlookAgainst(coin, need);
  const actions = [];
  for (let open = 0; open < target; open++)
    for (let need = target; need > open; need--)
      for (let opponentNeed = target; opponentNeed > 0; opponentNeed--)
        actions.push(choose(coin, outlooks[opponentNeed], { open, need, opponentNeed }).action);
  return actions.join(" ");
}"""


@pytest.fixture(scope="module")
def long_races(publish):
    """Two tiles for each coin."""
    return publish("--only", "coin", "--format", "csv", "--coins", 70, "--heads", "1/2", "--heads", "1/3")


def ask(page, *state):
    for name, value in zip(FIELDS, state, strict=True):
        page.fill(f"#advice [name={name}]", str(value))
    return answer(page)


def answer(page):
    panel = page.locator("#advice-answer:not([aria-busy], [hidden])")
    return panel.locator("strong").text_content(), panel.locator("p").text_content()


def test_the_answer_follows_the_inputs_and_the_address_reopens_it(visit, site):
    page = visit(site + "coin/fair/")
    headline, detail = ask(page, 2, 1, 0, 0)
    assert headline == "Toss"
    assert "60.0% of the time if you bank, and 71.4% if you toss" in detail  # 3/5 and 5/7
    assert parse_qs(urlsplit(page.url).query) == {
        "target": ["2"],
        "open": ["1"],
        "saved": ["0"],
        "opponent_saved": ["0"],
    }
    assert answer(visit(page.url)) == (headline, detail)
    assert answer(visit(site + "coin/fair/?target=3&open=1"))[0] == "Bank"


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ((21, 0, 0, 5), "covers players who need up to 20 points"),
        ((20, "two", 0, 0), "Your open points must be a whole number"),
        ((20, 1, "", 0), "Your saved points must be a whole number"),
        ((20, 1, 0, -1), "Their saved points must be a whole number"),
        ((20, 1.5, 0, 0), "must be a whole number"),
        ((0, 0, 0, 0), "at least 1 point"),
        ((20, 5, 15, 0), "You have won"),
        ((20, 1, 0, 20), "The game is over"),
    ],
)
def test_a_state_out_of_range_gets_a_plain_message_and_no_action(visit, site, state, message):
    page = visit(site + "coin/fair/")
    headline, detail = ask(page, *state)
    assert not headline
    assert message in detail
    expect(page.locator("#advice [aria-invalid=true]")).to_have_count(1)


def test_a_tile_that_is_not_ours_gives_no_action(visit, site):
    page = visit(site + "coin/fair/")
    page.route(re.compile("/tiles/"), lambda route: route.fulfill(body="<p>Not found</p>"))
    page.reload()
    assert answer(page) == ("", "The figures could not be loaded. Check the connection, and reload the page.")


@pytest.mark.parametrize(("slug", "heads"), [("fair", "1/2"), ("heads-1-3", "1/3")])
def test_every_state_has_the_published_action(visit, long_races, slug, heads):
    shown = visit(f"{long_races}coin/{slug}/").evaluate(EVERY_ACTION, [long_races, 50]).split()
    assert shown == coin_table("states", coins=50, heads=heads)["action"].tolist()


def test_where_floats_cannot_tell_no_action_is_shown(visit, site):
    page = visit(site + "coin/fair/")

    def with_a_coarse_bound(route):
        html = re.sub(r'"errorPerPoint": [^,}]+', '"errorPerPoint": 1', route.fetch().text())
        route.fulfill(body=html, content_type="text/html")

    page.route(page.url, with_a_coarse_bound)
    page.reload()
    assert ask(page, 20, 5, 0, 0)[0] == "Too close to call"
    assert ask(page, 20, 2, 0, 0)[0] == "Bank"  # the published plan needs no comparison


def test_a_sample_of_a_long_race_agrees_with_the_api(visit, long_races):
    page, rng = visit(long_races + "coin/heads-1-3/"), random.Random(5)
    for _ in range(12):
        saved, points = rng.randrange(20), rng.randint(1, 3)
        state = coin_state(points, saved, other := rng.randrange(20), target=70, heads="1/3")
        headline, detail = ask(page, 70, points, saved, other)
        assert headline.lower() == state.action
        shown = [float(figure) / 100 for figure in re.findall(r"([\d.]+)%", detail)]
        assert shown == pytest.approx([state.win_if_bank, state.win_if_toss], abs=0.001)


def test_a_tiny_chance_never_reads_as_none(visit, long_races):
    headline, detail = ask(visit(long_races + "coin/fair/"), 70, 35, 0, 69)
    assert headline == "Toss"
    assert "<0.1% of the time if you bank, and <0.1% if you toss" in detail


def test_without_javascript_the_table_answers(visit, site):
    page = visit(site + "coin/fair/#need-13-vs-4", script=False)
    expect(page.locator("#advice form")).to_be_hidden()
    expect(page.locator("td:target")).to_have_text("3")


def test_search_finds_piglet(visit, site):
    page = visit(site, width=1280)
    page.locator(".md-search__input").press_sequentially("Piglet", delay=50)
    expect(page.locator(".md-search-result__link[href*='coin/']").first).to_be_visible(timeout=15_000)
