/** How figures are written, as on the site's other pages. */

/**
 * A chance and its opposite, each summed by itself, so that a certainty is never the result of rounding.
 * @typedef {{yes: number, no: number}} Chance
 */

/**
 * @param {Chance} chance
 * @param {boolean} exact whether a 0 is truly one, and not just too small for a float
 */
export function percent({ yes, no }, exact) {
  if (exact && yes === 0) return "0%";
  if (exact && no === 0) return "100%";
  const points = (100 * yes).toFixed(1);
  return { "0.0": "<0.1%", "100.0": ">99.9%" }[points] ?? `${points}%`;
}

/** @param {number} count */
export function whole(count) {
  return count.toLocaleString("en-US");
}

/** @param {number} mean */
export function tenths(mean) {
  return Math.max(mean, 0).toLocaleString("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}
