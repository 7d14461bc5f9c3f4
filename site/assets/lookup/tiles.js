/** Fetches the tiles that the build cuts from the datasets. Their layout is in riskatlas/render/tiles.py. */

import { ROOT } from "../addresses.js";
import { NOT_LOADED, fetchFloats } from "../floats.js";
import { Refusal } from "./question.js";

/**
 * @param {import("./question.js").Edition} edition
 * @param {string} path
 * @param {number} length how many floats it must hold
 */
async function tile(edition, path, length) {
  const values = await fetchFloats(new URL(`lookup/tiles/${path}`, ROOT), edition.name, length);
  if (!values) throw new Refusal(null, NOT_LOADED);
  return values;
}

/**
 * One row of `odds`, and the attackers needed for each of the edition's confidences. An empty cell is NaN.
 * @param {import("./question.js").Edition} edition
 * @param {string} slug
 * @param {number} attackers
 * @param {number} defenders
 */
export async function publishedOdds(edition, slug, attackers, defenders) {
  const { cap, block, confidences } = edition;
  const [row, column] = [attackers, defenders].map((armies) => Math.floor((armies - 1) / block));
  const [height, width] = [row, column].map((place) => Math.min(block, cap - place * block));
  const [down, across] = [(attackers - 1) % block, (defenders - 1) % block];
  const head = width * confidences.length;
  const values = await tile(edition, `${slug}/odds-${row}-${column}.bin`, head + 4 * width * height);
  const [win, attackerLosses, defenderLosses, survivorsIfWin] = values.subarray(head + 4 * (down * width + across));
  const needed = [...values.subarray(across * confidences.length, (across + 1) * confidences.length)];
  return { win, attackerLosses, defenderLosses, survivorsIfWin, needed };
}

/**
 * How battles against these defenders end, by the number of attackers, from 1 up to the rule set's reach.
 * @param {import("./question.js").Edition} edition
 * @param {import("./question.js").RuleSet} rules
 * @param {number} defenders
 * @returns {Promise<import("./fronts.js").Endings[]>}
 */
export async function publishedEndings(edition, { slug, reach }, defenders) {
  const values = await tile(edition, `${slug}/outcomes-${defenders}.bin`, (reach * (reach + 5)) / 2);
  return Array.from({ length: reach }, (_, fewer) => {
    const start = (fewer * (fewer + 5)) / 2;
    return { defeat: values[start], defendersLeft: values[start + 1], wins: values.subarray(start + 2, start + fewer + 3) };
  });
}
