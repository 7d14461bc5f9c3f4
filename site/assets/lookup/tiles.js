/** Fetches the tiles that the build cuts from the datasets. Their layout is in riskatlas/render/tiles.py. */

import { ROOT } from "../addresses.js";
import { Refusal } from "./question.js";

/** @type {Map<string, Promise<Float64Array>>} */
const fetched = new Map();

/**
 * @param {import("./question.js").Edition} edition
 * @param {string} path
 * @param {number} length how many floats it must hold: a host may answer with a page, or with another edition's tile
 */
async function tile(edition, path, length) {
  try {
    if (!fetched.has(path)) {
      const address = new URL(`lookup/tiles/${path}?edition=${encodeURIComponent(edition.name)}`, ROOT);
      fetched.set(path, fetch(address).then(floats));
    }
    const values = await fetched.get(path);
    if (values.length === length) return values;
  } catch {
    // Said below.
  }
  fetched.delete(path);
  throw new Refusal(null, "The figures could not be loaded. Check the connection, and reload the page.");
}

/** @param {Response} response */
async function floats(response) {
  const view = new DataView(response.ok ? await response.arrayBuffer() : new ArrayBuffer(0));
  return Float64Array.from({ length: view.byteLength / 8 }, (_, place) => view.getFloat64(8 * place, true));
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
