/** From what is typed, or is in the address, to a question that can be answered. */

import { whole } from "../figures.js";

/**
 * @typedef {object} RuleSet
 * @property {string} slug
 * @property {string} title
 * @property {boolean} blitz whether it is Balanced Blitz, whose chances may be exactly 0 or 1
 * @property {?number[][][]} rolls as [attacker's dice - 1][defender's dice - 1][defender's losses], for plain dice
 * @property {number} reach the most armies a side for which paths and survivors can be worked out
 *
 * @typedef {object} Edition
 * @property {string} name
 * @property {number} cap
 * @property {number} block armies a side in a tile
 * @property {number[]} confidences
 * @property {number[]} example
 * @property {RuleSet[]} ruleSets
 *
 * @typedef {{rules: string, count: string, armies: string, defenders: string, stop_at: string}} Typed
 *
 * @typedef {object} Question
 * @property {RuleSet} rules
 * @property {number} attackers the armies that fight
 * @property {number[]} path the defenders of each territory
 * @property {number} stop the attackers to give up at; 0 fights to the end
 * @property {boolean} byStack whether the whole stack was given
 */

const MOST_TERRITORIES = 50;

/** A question that gets a message, and no figure. */
export class Refusal extends Error {
  /**
   * @param {?keyof Typed} field the one to mend
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/**
 * @param {string} query
 * @param {Edition} edition
 * @returns {Typed}
 */
export function fromAddress(query, edition) {
  const given = new URLSearchParams(query);
  const count = given.has("stack") && !given.has("attackers") ? "stack" : "attackers";
  const [attackers, defenders] = given.has(count) || given.has("defenders") ? ["", ""] : edition.example.map(String);
  return {
    rules: given.get("rules") ?? edition.ruleSets[0].slug,
    count,
    armies: given.get(count) ?? attackers,
    defenders: given.get("defenders") ?? defenders,
    stop_at: given.get("stop_at") ?? "",
  };
}

/** @param {Typed} typed */
export function toAddress({ rules, count, armies, defenders, stop_at }) {
  const query = new URLSearchParams({ rules, [count]: armies.trim(), defenders: defenders.trim() });
  if (stop_at.trim()) query.set("stop_at", stop_at.trim());
  return `?${query}`.replaceAll("%2C", ",");
}

/**
 * @param {Typed} typed
 * @param {Edition} edition
 * @returns {Question}
 */
export function toQuestion(typed, edition) {
  const rules = edition.ruleSets.find(({ slug }) => slug === typed.rules);
  if (!rules) throw new Refusal("rules", "This edition has no rule set of that name. Choose one from the list.");
  const byStack = typed.count === "stack";
  const attackers = armies(typed.armies, "armies", byStack ? "armies in the stack" : "attackers") - Number(byStack);
  if (attackers < 1) {
    throw new Refusal("armies", `An attack needs ${byStack ? "a stack of 2, as one army stays behind" : "an attacker"}.`);
  }
  const defenders = typed.defenders.normalize("NFKC").trim().replace(/,$/, ""); // a path, as it is being typed
  if (/,0\d/.test(defenders)) {
    throw new Refusal("defenders", "A comma starts the next territory of a path. Write a thousand as 1000.");
  }
  const path = defenders.split(",").map((garrison) => armies(garrison, "defenders", "defenders"));
  if (path.includes(0)) throw new Refusal("defenders", "A territory has at least one defender.");
  if (path.length > MOST_TERRITORIES) {
    throw new Refusal("defenders", `A path can have at most ${MOST_TERRITORIES} territories.`);
  }
  const stop = typed.stop_at.trim() ? armies(typed.stop_at, "stop_at", "attackers to stop at") : 0;
  if (stop >= attackers) throw new Refusal("stop_at", `Stop at fewer than the ${whole(attackers)} that attack.`);

  const simple = path.length === 1 && !stop;
  const most = simple ? Math.max(edition.cap, rules.reach) : rules.reach;
  if (Math.max(attackers, ...path) > most) {
    const what = simple ? "a battle" : path.length > 1 ? "a path" : "a battle with a point to stop at";
    throw new Refusal(
      attackers > most ? "armies" : "defenders",
      `That is out of range. Under these rules, ${what} can have at most ${whole(most)} fighting armies a side.`,
    );
  }
  return { rules, attackers, path, stop, byStack };
}

/**
 * @param {string} text
 * @param {keyof Typed} field
 * @param {string} noun
 */
function armies(text, field, noun) {
  const digits = text.normalize("NFKC").trim();
  if (!digits) throw new Refusal(field, `Enter the number of ${noun}.`);
  if (!/^\d+$/.test(digits)) throw new Refusal(field, `The number of ${noun} must be a whole number, in digits alone.`);
  return Number(digits);
}
