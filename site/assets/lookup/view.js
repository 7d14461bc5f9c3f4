/** Puts an answer on the page. */

import { ROOT, permanent } from "../addresses.js";
import { saveChart, shownRange, survivorsChart } from "./chart.js";
import { percent, tenths, whole } from "../figures.js";
import { meaning, notes, sentence } from "./wording.js";

const UNKNOWN = "\u2013";
const FAINTEST_CHART = 1e-4; // under this chance of any one ending, there is nothing to draw

const panel = document.getElementById("lookup-answer");
const slot = (name) => panel.querySelector(`[data-slot="${name}"]`);

/**
 * @param {string} name
 * @param {[string, string][]} figures
 */
function list(name, figures) {
  const text = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const pairs = figures.map(([term, figure]) => {
    const pair = document.createElement("div");
    pair.append(text("dt", term), text("dd", figure));
    return pair;
  });
  slot(name).replaceChildren(...pairs);
}

/**
 * @param {import("./question.js").Question} question
 * @param {import("./answer.js").Answer} answer
 * @param {import("./question.js").Edition} edition
 * @param {string} query
 */
export function show(question, answer, edition, query) {
  const { rules, path, byStack } = question;
  const source = `Risk Atlas, edition ${edition.name}`;
  const mean = (value) => (Number.isNaN(value) ? UNKNOWN : tenths(value));
  slot("win").textContent = percent(answer.win, rules.blitz);
  slot("goal").textContent = path.length > 1 ? `to take all ${path.length}` : "chance to win";
  slot("meaning").textContent = meaning(question);
  list("means", [
    ["You lose, on average", mean(answer.attackerLosses)],
    ["They lose, on average", mean(answer.defenderLosses)],
    ["Left after a win", mean(answer.survivorsIfWin)],
  ]);

  slot("needed-heading").textContent = byStack ? "Whole stack needed" : "Attackers needed";
  const needed = edition.confidences.map((confidence, place) => [confidence, answer.needed[place] + Number(byStack)]);
  const known = needed.filter(([confidence]) => confidence < 1 || rules.blitz);
  const aim = (confidence) => (confidence < 1 ? `For ${100 * confidence}%` : "To be certain");
  list("needed", known.map(([confidence, armies]) => [aim(confidence), Number.isNaN(armies) ? UNKNOWN : whole(armies)]));

  slot("stages-part").hidden = path.length === 1;
  const stage = (chance, place) => [`No. ${place + 1}, vs ${whole(path[place])}`, percent(chance, rules.blitz)];
  list("stages", answer.stages.map(stage));

  slot("notes").textContent = notes(question, answer, edition.confidences);
  panel.querySelector("samp").textContent = sentence(question, answer, `${source}, ${permanent(`lookup/${query}`)}`);
  slot("link").href = new URL(`lookup/${query}`, ROOT);
  slot("rules").href = new URL(`battles/${rules.slug}/`, ROOT);
  showSurvivors(question, answer, [meaning(question), `${rules.title}. ${source}.`]);
}

/**
 * @param {import("./question.js").Question} question
 * @param {import("./answer.js").Answer} answer
 * @param {string[]} caption
 */
function showSurvivors({ rules, attackers, path }, { survivors, stages, survivorsIfWin }, caption) {
  slot("survivors-part").hidden = !survivors;
  if (!survivors) return;
  const drawn = Math.max(...survivors) >= FAINTEST_CHART;
  const [first, last] = drawn ? shownRange(survivors) : [1, 1];
  const start = Math.min(Math.max(Math.round(survivorsIfWin) || 1, first), last);
  const slider = Object.assign(slot("slider"), { max: drawn ? last : attackers, value: start });
  slider.oninput = () => {
    const least = slider.valueAsNumber;
    const chance = { yes: 0, no: stages.at(-1).no };
    survivors.forEach((ending, left) => (chance[left >= least ? "yes" : "no"] += ending));
    slot("least").textContent = whole(least);
    slot("least-chance").textContent = percent(chance, rules.blitz);
    slot("chart").replaceChildren(drawn ? survivorsChart(survivors, least) : "A win is too unlikely to chart.");
  };
  slider.oninput();
  slot("svg").parentElement.hidden = !drawn;
  for (const format of ["svg", "png"]) {
    const name = `survivors-${rules.slug}-${attackers}-vs-${path.join("-")}.${format}`;
    slot(format).onclick = () => saveChart(survivorsChart(survivors, 0), caption, name);
  }
}
