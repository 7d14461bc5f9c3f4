/** Fetches the tiles that the build cuts from a coin's strategy. Their layout is in riskatlas/render/coin/tiles.py. */

import { fetchFloats } from "../floats.js";

/**
 * @typedef {{edition: string, coins: number, heads: number, errorPerPoint: number, opponentsInTile: number}} Coin
 */

/**
 * All that a turn against one opponent turns on. Each list is by the mover's need: the heads to try for, and the
 * mover's chances of winning and of losing once the turn has passed.
 * @typedef {{tosses: number[], win: number[], loss: number[]}} Outlook
 */

/**
 * @param {Coin} coin
 * @param {number} opponentNeed
 * @returns {Promise<Outlook | null>} null if the tile does not come, or a host answers with something else
 */
export async function outlookAgainst({ edition, coins, opponentsInTile }, opponentNeed) {
  const number = Math.floor((opponentNeed - 1) / opponentsInTile);
  const [length, before] = [coins + 1, number * opponentsInTile];
  const values = await fetchFloats(`tiles/${number}.bin`, edition, 3 * length * Math.min(opponentsInTile, coins - before));
  if (!values) return null;
  const own = values.subarray(3 * length * (opponentNeed - 1 - before));
  const list = (place) => [...own.subarray(place * length, (place + 1) * length)];
  return { tosses: list(0), loss: list(1), win: list(2) };
}
