/** An answer in words. Each sentence says how armies are counted, as that is the commonest cause of confusion. */

import { counted, percent, whole } from "../figures.js";

/** @param {number[]} path */
function opposition(path) {
  if (path.length === 1) return counted(path[0], "defender");
  return `territories of ${path.slice(0, -1).map(whole).join(", ")} and ${whole(path.at(-1))} defenders in turn`;
}

/** @param {import("./question.js").Question} question */
function manner({ rules, stop }) {
  if (!stop) return "fighting to the end";
  return rules.blitz ? `holding back ${whole(stop)} of them` : `giving up at ${whole(stop)} or fewer attackers`;
}

/** @param {import("./question.js").Question} question */
export function meaning(question) {
  const { attackers, path, byStack } = question;
  const force = byStack
    ? `A stack of ${whole(attackers + 1)} leaves one behind: ${counted(attackers, "attacker")}`
    : `${counted(attackers, "attacker")} (a stack of ${whole(attackers + 1)}, less the one that stays behind)`;
  return `${force} against ${opposition(path)}, ${manner(question)}.`;
}

/**
 * @param {import("./question.js").Question} question
 * @param {import("./answer.js").Answer} answer
 * @param {string} source
 */
export function sentence(question, { win }, source) {
  const { rules, attackers, path } = question;
  const chance = percent(win, rules.blitz).replace("<", "under ").replace(">", "over ");
  return (
    `In Risk (rule set: ${rules.title}), the chance that ${counted(attackers, "attacker")}, not counting the army that ` +
    `stays behind, ${attackers === 1 ? "wins" : "win"} against ${opposition(path)}, ${manner(question)}, ` +
    `is ${chance} (${source}).`
  );
}

/**
 * What is missing from an answer, or would puzzle in it, and why.
 * @param {import("./question.js").Question} question
 * @param {import("./answer.js").Answer} answer
 * @param {number[]} confidences
 */
export function notes({ rules, attackers, path, stop }, answer, confidences) {
  const { win, needed, survivors, attackerLosses, published } = answer;
  const missed = confidences.find((aim, place) => aim < 1 && needed[place] > attackers && aim - win.yes <= 0.0005);
  const unmet = confidences.some((aim, place) => Number.isNaN(needed[place]) && (aim < 1 || rules.blitz));
  const unknownLosses = stop ? "with a point to stop at" : "for a battle this large";
  return [
    missed && `The chance is just short of ${100 * missed}%: it is ${Math.floor(1e5 * win.yes) / 1000}%.`,
    unmet && "A dash for the armies needed means more than can be worked out here.",
    path.length > 1 && "One army stays behind in each territory that the attack goes on from, and is not a loss.",
    Number.isNaN(attackerLosses) && `Under these rules, losses are not known ${unknownLosses}.`,
    !survivors && `Under these rules, the chart of survivors goes up to ${whole(rules.reach)} armies a side.`,
    !published && `Worked out in your browser from the published ${rules.rolls ? "roll probabilities" : "outcomes"}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
