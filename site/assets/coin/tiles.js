/** Fetches the tiles that the build cuts from a coin's strategy. Their layout is in riskatlas/render/coin/tiles.py. */

/**
 * @typedef {{edition: string, coins: number, heads: number, errorPerPoint: number, opponentsInTile: number}} Coin
 */

/**
 * All that a turn against one opponent turns on. Each list is by the mover's need: the heads to try for, and the
 * mover's chances of winning and of losing once the turn has passed.
 * @typedef {{tosses: number[], win: number[], loss: number[]}} Outlook
 */

/** @type {Map<number, Promise<ArrayBuffer | null>>} */
const fetched = new Map();

/**
 * @param {Coin} coin
 * @param {number} opponentNeed
 * @returns {Promise<Outlook | null>} null if the tile does not come, or a host answers with something else
 */
export async function outlookAgainst({ edition, coins, opponentsInTile }, opponentNeed) {
  const number = Math.floor((opponentNeed - 1) / opponentsInTile);
  if (!fetched.has(number)) {
    const asked = fetch(`tiles/${number}.bin?edition=${encodeURIComponent(edition)}`);
    fetched.set(number, asked.then((response) => (response.ok ? response.arrayBuffer() : null)).catch(() => null));
  }
  const bytes = await fetched.get(number);
  const [length, before] = [coins + 1, number * opponentsInTile];
  if (bytes?.byteLength !== 3 * 8 * length * Math.min(opponentsInTile, coins - before)) {
    fetched.delete(number);
    return null;
  }
  const view = new DataView(bytes, 3 * 8 * length * (opponentNeed - 1 - before));
  const list = (place) => Array.from({ length }, (_, need) => view.getFloat64(8 * (place * length + need), true));
  return { tosses: list(0), loss: list(1), win: list(2) };
}
