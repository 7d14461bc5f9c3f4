/** How figures are written, as on the site's other pages. */

/**
 * A chance and its opposite, each summed by itself, so that a certainty is never the result of rounding.
 * @typedef {{yes: number, no: number}} Chance
 */

/**
 * Never 0% or 100%, as a float may only have rounded to those.
 * @param {number} chance
 */
export function inexactPercent(chance, decimals = 1) {
  const [points, step] = [(100 * chance).toFixed(decimals), 10 ** -decimals];
  if (Number(points) <= 0) return `<${step.toFixed(decimals)}%`;
  return Number(points) >= 100 ? `>${(100 - step).toFixed(decimals)}%` : `${points}%`;
}

/**
 * @param {Chance} chance
 * @param {boolean} exact whether a 0 is truly one, and not just too small for a float
 */
export function percent({ yes, no }, exact) {
  if (exact && yes === 0) return "0%";
  return exact && no === 0 ? "100%" : inexactPercent(yes);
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
