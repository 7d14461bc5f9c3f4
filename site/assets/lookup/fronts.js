/**
 * The attack on one territory, for a force whose size is itself a matter of chance, as it is along a path.
 *
 * An array here is indexed by the number of attackers. The attacker gives up with `stop` or fewer. The roll that wins a
 * battle costs the attacker nothing, so giving up only ever takes away the wins with `stop` or fewer left.
 *
 * @typedef {object} Fought
 * @property {Float64Array} survivors the chance of taking it with so many left
 * @property {number} failed the chance of getting here and not taking it
 * @property {number} attackersLeft the attackers left in those failures, weighted by their chances; NaN if unknown
 * @property {number} defendersLeft the same for the defenders
 *
 * @typedef {object} Front
 * @property {number} defenders
 * @property {(force: Float64Array, stop: number) => Fought} fight
 * @property {(prize: Float64Array, stop: number) => Float64Array} worth each force's mean prize, which goes by survivors
 *
 * @typedef {{defeat: number, defendersLeft: number, wins: Float64Array}} Endings `wins` starts at one survivor
 */

const NEGLIGIBLE = 1e-290; // arithmetic on floats much smaller than this is very slow

/**
 * Steps Osborne's chain through the published roll probabilities.
 * @param {number[][][]} rolls
 * @param {number} defenders
 * @returns {Front}
 */
export function steppedFront(rolls, defenders) {
  const roll = (a, d) => rolls[Math.min(a, rolls.length) - 1][Math.min(d, rolls[0].length) - 1];
  // A roll costs the defender at most as many armies as it has dice, so a ring of that many more rows will do.
  const ring = (length) => Array.from({ length: rolls[0].length + 1 }, () => new Float64Array(length));

  function fight(force, stop) {
    const rows = ring(force.length);
    const fought = { survivors: rows[0], failed: 0, attackersLeft: 0, defendersLeft: 0 };
    rows[defenders % rows.length].set(force);
    for (let d = defenders; d > 0; d--) {
      const row = rows[d % rows.length];
      for (let a = force.length - 1; a >= 0; a--) {
        const here = row[a];
        row[a] = 0;
        if (here < NEGLIGIBLE) continue;
        if (a <= stop) {
          fought.failed += here;
          fought.attackersLeft += here * a;
          fought.defendersLeft += here * d;
          continue;
        }
        const chances = roll(a, d);
        for (let lost = 0; lost < chances.length; lost++) {
          rows[(d - lost) % rows.length][a - (chances.length - 1 - lost)] += here * chances[lost];
        }
      }
    }
    return fought;
  }

  function worth(prize, stop) {
    const rows = ring(prize.length);
    rows[0].set(prize);
    for (let d = 1; d <= defenders; d++) {
      const row = rows[d % rows.length].fill(0);
      for (let a = stop + 1; a < prize.length; a++) {
        const chances = roll(a, d);
        for (let lost = 0; lost < chances.length; lost++) {
          row[a] += chances[lost] * rows[(d - lost) % rows.length][a - (chances.length - 1 - lost)];
        }
        if (row[a] < NEGLIGIBLE) row[a] = 0;
      }
    }
    return rows[defenders % rows.length];
  }

  return { defenders, fight, worth };
}

/**
 * Reads the published outcomes, for rules under which a battle is more than its rolls.
 * @param {Endings[]} endings from one attacker on
 * @param {number} defenders
 * @returns {Front}
 */
export function tabledFront(endings, defenders) {
  function fight(force, stop) {
    const survivors = new Float64Array(force.length);
    let [failed, defendersLeft] = [force[0], force[0] * defenders];
    for (let a = 1; a < force.length; a++) {
      failed += force[a] * endings[a - 1].defeat;
      defendersLeft += force[a] * endings[a - 1].defendersLeft;
      endings[a - 1].wins.forEach((chance, fewer) => {
        if (fewer < stop) failed += force[a] * chance;
        else survivors[fewer + 1] += force[a] * chance;
      });
    }
    // The outcomes do not say where a battle stood when the attacker gave up.
    return { survivors, failed, attackersLeft: stop ? NaN : 0, defendersLeft: stop ? NaN : defendersLeft };
  }

  function worth(prize, stop) {
    const mean = ({ wins }) => wins.reduce((sum, chance, fewer) => sum + (fewer < stop ? 0 : chance * prize[fewer + 1]), 0);
    return prize.map((_, a) => (a ? mean(endings[a - 1]) : 0));
  }

  return { defenders, fight, worth };
}
