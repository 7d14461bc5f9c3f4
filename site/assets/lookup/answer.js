/** Answers a question: from the published odds where they cover it, and otherwise front by front. */

import { steppedFront, tabledFront } from "./fronts.js";
import { publishedEndings, publishedOdds } from "./tiles.js";

/**
 * A figure that is not known is NaN.
 * @typedef {object} Answer
 * @property {import("../figures.js").Chance} win
 * @property {number} attackerLosses
 * @property {number} defenderLosses
 * @property {number} survivorsIfWin
 * @property {number[]} needed the fewest attackers for each of the edition's confidences
 * @property {import("../figures.js").Chance[]} stages of taking each territory of the path
 * @property {?Float64Array} survivors the chance of winning with so many attackers left
 * @property {boolean} published whether the figures are a row of the odds table
 */

const ROUNDING = 1e-12;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (chances) => sum(chances.map((chance, attackers) => chance * attackers));

/**
 * @param {import("./question.js").Question} question
 * @param {import("./question.js").Edition} edition
 * @returns {Promise<Answer>}
 */
export async function answer(question, edition) {
  const { rules, attackers, path, stop } = question;
  const largest = Math.max(attackers, ...path);
  const published = path.length === 1 && !stop && largest <= edition.cap;
  const [fronts, odds] = await Promise.all([
    largest <= rules.reach ? Promise.all(path.map((defenders) => front(rules, defenders, edition))) : null,
    published ? publishedOdds(edition, rules.slug, attackers, path[0]) : null,
  ]);
  // Balanced Blitz cannot be broken off. The armies to stop at are held back from the start, and so all survive.
  const held = rules.blitz ? stop : 0;
  const worked = fronts ? march(fronts, attackers - held, stop - held) : { stages: [], survivors: null };
  if (odds) return { ...worked, ...odds, win: { yes: odds.win, no: 1 - odds.win }, published };
  return {
    ...worked,
    survivors: Float64Array.from({ length: attackers + 1 }, (_, left) => worked.survivors[left - held] ?? 0),
    survivorsIfWin: worked.survivorsIfWin + held,
    needed: fewestAttackers(fronts, rules, stop - held, edition.confidences).map((fewest) => fewest + held),
    published,
  };
}

/** @returns {Promise<import("./fronts.js").Front>} */
async function front(rules, defenders, edition) {
  if (rules.rolls) return steppedFront(rules.rolls, defenders);
  return tabledFront(await publishedEndings(edition, rules, defenders), defenders);
}

/**
 * All survivors move in, and one stays behind in each territory that the attack goes on from.
 * @param {import("./fronts.js").Front[]} fronts
 * @param {number} attackers
 * @param {number} stop
 */
function march(fronts, attackers, stop) {
  let force = new Float64Array(attackers + 1).fill(1, attackers);
  let [survivors, failed, attackerLosses, defenderLosses] = [force, 0, 0, 0];
  const stages = [];
  for (const { defenders, fight } of fronts) {
    const fought = fight(force, stop);
    survivors = fought.survivors;
    failed += fought.failed;
    attackerLosses += mean(force) - mean(survivors) - fought.attackersLeft;
    defenderLosses += sum(force) * defenders - fought.defendersLeft;
    stages.push({ yes: sum(survivors), no: failed });
    force = survivors.slice(1);
  }
  const win = stages.at(-1);
  const survivorsIfWin = win.yes > 1e-250 ? mean(survivors) / win.yes : NaN;
  return { win, attackerLosses, defenderLosses, survivorsIfWin, stages, survivors };
}

/**
 * Works back from the last territory, which gives the chance of every force up to the rule set's reach at once.
 * @param {import("./fronts.js").Front[]} fronts
 * @param {import("./question.js").RuleSet} rules
 * @param {number} stop
 * @param {number[]} confidences
 */
function fewestAttackers(fronts, rules, stop, confidences) {
  let prize = new Float64Array(rules.reach + 1).fill(1);
  let wins;
  for (const { worth } of [...fronts].reverse()) {
    wins = worth(prize, stop);
    prize = wins.map((_, left) => wins[left - 1] ?? 0);
  }
  return confidences.map((confidence) => {
    const fewest = wins.findIndex((win) => win >= confidence - ROUNDING);
    // Only Balanced Blitz is ever certain, and a float near 1 does not show that it is.
    const certain = () => rules.blitz && march(fronts, fewest, stop).win.no === 0;
    return fewest > 0 && (confidence < 1 || certain()) ? fewest : NaN;
  });
}
