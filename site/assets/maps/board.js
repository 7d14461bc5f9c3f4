/** Brings a map's picture to life. Without this script it still scrolls, and each territory links to its row. */

import { colorBy } from "./coloring.js";
import { download } from "./download.js";
import { makeZoomable } from "./zoom.js";

const figure = document.querySelector(".board");
const svg = figure.querySelector(".board-pane svg");
const select = figure.querySelector("select");
const lands = [...svg.querySelector(".land").children];
const places = [...svg.querySelector(".places").children];

/** @returns {import("./coloring.js").Coloring} */
function chosen() {
  const { value, dataset } = select.selectedOptions[0];
  const swatches = figure.querySelectorAll(`.board-key[data-scale="${value}"] rect`);
  return { name: value, swatches: dataset.places?.split(" ").map((place) => swatches[place]), figures: dataset.figures?.split(" ") };
}

/** @param {EventTarget} target @returns {number} the territory that it is part of, or -1 */
function territoryAt(target) {
  return Math.max(lands.indexOf(target), places.indexOf(target.closest("a")));
}

/** Pick out a territory and its borders. @param {number} territory */
function highlight(territory) {
  for (const lit of svg.querySelectorAll(".lit")) lit.classList.remove("lit");
  lands[territory]?.classList.add("lit");
  for (const border of svg.querySelectorAll(`[data-ends~="${territory}"]`)) border.classList.add("lit");
}

select.addEventListener("change", () => colorBy(figure, chosen()));
svg.addEventListener("pointerover", ({ target }) => highlight(territoryAt(target)));
svg.addEventListener("focusin", ({ target }) => highlight(territoryAt(target)));
svg.addEventListener("pointerleave", () => highlight(-1));
svg.addEventListener("focusout", () => highlight(-1));
svg.addEventListener("click", ({ target }) => {
  if (lands.includes(target)) location.assign(places[territoryAt(target)].getAttribute("href"));
});
for (const link of figure.querySelectorAll("a[data-format]")) {
  link.parentElement.hidden = false;
  link.addEventListener("click", (event) => {
    if (link.dataset.format === "svg" && !select.value) return;
    event.preventDefault();
    download(link, chosen());
  });
}
figure.querySelector(".board-tools").hidden = false;
makeZoomable(figure);
