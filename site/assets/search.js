/** Puts the very battle first when one is typed into the search box. The theme's search ignores word order. */

import { ROOT, SITE } from "./addresses.js";

const BATTLE =
  /^(\d+) ?(?:attackers?|armies|army)? ?(?:versus|vs?\.?|against|on|x) ?(\d+(?: ?, ?\d+)*) ?(?:defenders?)?,? ?(\D.*)?$/;

/**
 * @param {string} typed such as "10 vs 7", "10v3,2,2" or "7 against 10 capital"
 * @returns {?{title: string, rules: string, href: string}}
 */
function battle(typed) {
  const found = BATTLE.exec(typed.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim());
  if (!found) return null;
  const [attackers, defenders] = [found[1], found[2].replaceAll(" ", "")];
  const named = (found[3] ?? "").match(/[a-z0-9]+/g)?.join("-") ?? "";
  const rules = SITE.ruleSets.find((slug) => slug === named) ?? SITE.ruleSets.find((slug) => slug.startsWith(named));
  if (!rules) return null;
  const href = new URL(`lookup/?rules=${rules}&attackers=${attackers}&defenders=${defenders}`, ROOT).href;
  return { title: `${attackers} vs ${defenders}`, rules, href };
}

export function offerBattles() {
  const box = document.querySelector(".md-search__input");
  const results = document.querySelector(".md-search-result__list");
  if (!box || !results) return;
  box.closest("[role=dialog]")?.setAttribute("aria-label", "Search");
  if (SITE.ruleSets.length) box.placeholder = "Search, or 10 vs 7";

  // The theme empties its own list on every key, so the battle has a list of its own above it.
  const offer = document.createElement("ol");
  offer.className = "md-search-result__list search-battle";
  results.before(offer);

  box.addEventListener("input", () => {
    box.dispatchEvent(new KeyboardEvent("keyup")); // all that the theme listens for, so it would miss a paste
    const found = battle(box.value);
    offer.innerHTML = found
      ? `<li class="md-search-result__item"><a class="md-search-result__link" tabindex="-1">
           <article class="md-search-result__article md-typeset"><h1></h1><p></p></article></a></li>`
      : "";
    if (!found) return;
    offer.querySelector("a").href = found.href;
    offer.querySelector("h1").textContent = found.title;
    offer.querySelector("p").textContent = `The odds of this battle, attackers first. Rule set: ${found.rules}.`;
  });
  box.form.addEventListener("reset", () => offer.replaceChildren());
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !offer.firstChild) return;
    event.preventDefault();
    event.stopPropagation();
    offer.querySelector("a").click();
  });
}
