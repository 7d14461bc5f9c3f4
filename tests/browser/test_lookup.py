"""The lookup's answers against the Python solvers, and its refusals."""

import random
from functools import cache

import pytest
from playwright.sync_api import expect

import riskatlas
from riskatlas.battles.rules import RULE_SETS
from riskatlas.render.formats import percent
from tests.folders import read_csv

TABLED = ("optimal-defense", "balanced-blitz", "balanced-blitz-capital")

# Types a question into the form as one event, and gives back the text of every slot.
ASK = """async (typed) => {
  const form = document.querySelector("#lookup form");
  for (const [name, value] of Object.entries(typed)) form.elements[name].value = value;
  form.dispatchEvent(new Event("input"));
  const panel = document.getElementById("lookup-answer");
  while (panel.hasAttribute("aria-busy")) await new Promise((later) => setTimeout(later));
  if (panel.hidden) return { problem: document.getElementById("lookup-problem").textContent };
  const text = (slot) => (slot.tagName === "DL" ? [...slot.querySelectorAll("dd")].map(text) : slot.textContent);
  return Object.fromEntries([...panel.querySelectorAll("[data-slot]")].map((slot) => [slot.dataset.slot, text(slot)]));
}"""


def ask(page, rules, attackers, *path, stop_at=""):
    page.evaluate("history.replaceState = () => {}")  # the browser would throttle so many
    typed = {"rules": rules, "armies": attackers, "defenders": ",".join(map(str, path)), "stop_at": stop_at}
    return page.evaluate(ASK, typed)


def shown(chance, rules):
    return percent(chance, exact="blitz" in rules)


def assert_means(texts, means):
    for text, mean in zip(texts, means, strict=True):
        assert text == "\N{EN DASH}" if mean is None else abs(float(text.replace(",", "")) - mean) < 0.05001


def assert_battle(answer, rules, attackers, defenders):
    odds = riskatlas.battle_odds(attackers, defenders, rules=rules)
    assert answer["win"] == shown(odds.win, rules), (rules, attackers, defenders)
    assert_means(answer["means"], [odds.mean_attacker_losses, odds.mean_defender_losses, odds.mean_survivors_if_win])


@pytest.fixture
def lookup(visit, site):
    return visit(f"{site}lookup/")


def test_a_sample_of_battles_shows_the_solvers_figures(lookup, default_site):
    seeded = random.Random(6)
    for rules in RULE_SETS.names:
        needed = read_csv(default_site / f"datasets/battles/{rules}/armies-needed.csv")
        small = seeded.randint(1, 30), seeded.randint(1, 20)
        for attackers, defenders in (small, (seeded.randint(31, 100), seeded.randint(31, 100)), (100, 51), (50, 50)):
            answer = ask(lookup, rules, attackers, defenders)
            assert_battle(answer, rules, attackers, defenders)
            rows = (row for row in needed if row["defenders"] == str(defenders))
            assert answer["needed"] == [
                row["attackers"] for row in rows if float(row["confidence"]) in (0.5, 0.8, 0.95, 1)
            ]
        answer = ask(lookup, rules, *small)
        endings = riskatlas.battle_outcomes(*small, rules=rules)
        enough = [end.probability for end in endings if end.attackers_left >= int(answer["least"])]
        assert answer["least-chance"] == shown(1 if len(enough) == len(endings) else sum(enough), rules)


def test_a_sample_of_paths_shows_the_solvers_figures(lookup):
    seeded = random.Random(7)
    for rules in RULE_SETS.names:
        for most in (30, 30, 30 if rules in TABLED else 1000):
            attackers = seeded.randint(most // 2, most)
            path = [seeded.randint(1, most // 5) for _ in range(seeded.randint(2, 5))]
            answer = ask(lookup, rules, attackers, *path)
            stages = [riskatlas.battle_path(attackers, path[: n + 1], rules=rules).win for n in range(len(path))]
            assert answer["stages"] == [shown(win, rules) for win in stages], (rules, attackers, path)
            assert answer["win"] == answer["stages"][-1]
        fewest = int(ask(lookup, rules, 10, 3, 1, 2)["needed"][1])
        wins = [riskatlas.battle_path(attackers, [3, 1, 2], rules=rules).win for attackers in (fewest - 1, fewest)]
        assert wins[0] < 0.8 <= wins[1]


def test_plain_dice_go_on_past_the_cap_to_a_thousand(lookup):
    answer = ask(lookup, "classic", 900, 1000)
    assert_battle(answer, "classic", 900, 1000)
    assert "Worked out in your browser" in answer["notes"]


def test_a_point_to_stop_at_gives_the_retreat_table(lookup, default_site):
    seeded = random.Random(8)
    for rules in ("classic", "capital", "optimal-defense"):
        for row in seeded.sample(read_csv(default_site / f"datasets/battles/{rules}/retreat.csv"), 8):
            answer = ask(lookup, rules, row["attackers"], row["defenders"], stop_at=row["stop_at"])
            assert answer["win"] == percent(float(row["win"])), (rules, row)


def test_losses_along_a_path_with_a_point_to_stop_at_match_a_plain_recursion(lookup):
    rolls = {  # Osborne's Table 2, for the three dice that an attacker with more than two armies throws
        1: [441 / 1296, 855 / 1296],
        2: [2275 / 7776, 2611 / 7776, 2890 / 7776],
    }

    @cache
    def ahead(attackers, defenders, *rest):
        """The chance to win, and each side's losses to come."""
        if not defenders:
            return ahead(attackers - 1, *rest) if rest else (1, 0, 0)
        if attackers <= 4:
            return 0, 0, 0
        pairs, total = min(defenders, 2), [0, 0, 0]
        for lost, chance in enumerate(rolls[pairs]):
            later = ahead(attackers - pairs + lost, defenders - lost, *rest)
            total = [
                so_far + chance * (a + b) for so_far, a, b in zip(total, later, (0, pairs - lost, lost), strict=True)
            ]
        return total

    answer = ask(lookup, "classic", 15, 4, 3, 2, stop_at=4)
    win, *losses = ahead(15, 4, 3, 2)
    assert answer["win"] == percent(win)
    assert_means(answer["means"][:2], losses)


def test_under_balanced_blitz_to_stop_is_to_hold_armies_back(lookup):
    held, fewer = ask(lookup, "balanced-blitz", 13, 9, stop_at=3), ask(lookup, "balanced-blitz", 10, 9)
    assert held["win"] == fewer["win"]
    assert held["means"][:2] == fewer["means"][:2]
    assert [int(armies) - 3 for armies in held["needed"]] == [int(armies) for armies in fewer["needed"]]


def test_only_a_true_certainty_reads_0_or_100(lookup):
    battles = [("classic", 100, 1), ("classic", 1, 1000), ("balanced-blitz", 3, 1), ("balanced-blitz", 1, 30)]
    assert [ask(lookup, *battle)["win"] for battle in battles] == [">99.9%", "<0.1%", "100%", "0%"]


def test_a_chance_that_rounds_up_to_a_confidence_says_that_it_falls_short(lookup):
    answer = ask(lookup, "classic", 10, 7)
    assert (answer["win"], answer["needed"][1]) == ("80.0%", "11")
    assert f"just short of 80%: it is {float(riskatlas.battle_exact(10, 7)):.3%}" in answer["notes"]


def test_a_bad_question_gets_a_message_and_no_figure(lookup):
    questions = {
        ("classic", "", 7): "Enter the number of attackers",
        ("classic", "ten", 7): "whole number",
        ("classic", "2.5", 7): "whole number",
        ("classic", "1e2", 7): "whole number",
        ("classic", 10, -7): "whole number",
        ("classic", 10, 3, "", 2): "Enter the number of defenders",
        ("classic", 10, "1,000"): "Write a thousand as 1000",
        ("classic", 0, 7): "needs an attacker",
        ("classic", 10, 3, 0): "at least one defender",
        ("classic", 1001, 7): "at most 1,000",
        ("classic", "9" * 400, 7): "at most 1,000",
        ("classic", 10, *[1] * 51): "at most 50 territories",
        ("balanced-blitz", 10, 101): "at most 100",
        ("optimal-defense", 31, 2, 2): "a path can have at most 30",
        ("nonesuch", 10, 7): "no rule set of that name",
    }
    for question, message in questions.items():
        assert message in ask(lookup, *question)["problem"], question
    assert "Stop at fewer than" in ask(lookup, "classic", 10, 7, stop_at=10)["problem"]
    assert ask(lookup, "classic", " 10 ", "7,")["win"] == "80.0%"


def test_a_bad_address_stays_text(visit, site):
    page = visit(f"{site}lookup/?rules=classic&attackers=<img src=x>&defenders=7")
    expect(page.get_by_role("alert")).to_contain_text("whole number")
    expect(page.locator("#lookup-answer")).to_be_hidden()


def test_a_host_that_answers_with_something_else_gets_a_message(lookup):
    lookup.route("**/tiles/capital/**", lambda route: route.fulfill(body="<html>Sign in</html>".ljust(64)))
    assert "could not be loaded" in ask(lookup, "capital", 5, 5)["problem"]
    lookup.unroute("**/tiles/capital/**")
    assert_battle(ask(lookup, "capital", 5, 5), "capital", 5, 5)


def test_an_answer_at_a_cap_of_a_thousand_is_right_and_fetches_under_200_kb(visit, publish):
    site = publish("--only", "battles", "--rules", "balanced-blitz", "--cap", 1001, "--format", "csv")
    page = visit(f"{site}lookup/?attackers=&defenders=")
    for question in ((850, 975), (1001, 1001), (25, 20), (30, *range(1, 31))):
        page.evaluate("performance.clearResourceTimings()")
        answer = ask(page, "balanced-blitz", *question)
        sizes = page.evaluate("performance.getEntriesByType('resource').map(file => file.decodedBodySize)")
        assert 0 < sum(sizes) < 200_000
        if len(question) == 2:
            assert answer["win"] == shown(riskatlas.battle_odds(*question, rules="balanced-blitz").win, "blitz")
