import { roll } from "./random.js";

const BUCKETS = 1000;

/**
 * Plays one bucket of the chart, noting each player's lowest and highest balance in it.
 * @param {Int32Array} balances
 * @param {Int32Array} lowest
 * @param {Int32Array} highest
 * @param {number} trials
 */
function play(balances, lowest, highest, trials) {
  const players = balances.length;
  lowest.set(balances);
  highest.set(balances);
  for (let trial = 0; trial < trials; trial++) {
    const giver = roll(players);
    const receiver = roll(players);
    if (giver !== receiver && balances[giver] > 0) {
      const less = --balances[giver];
      const more = ++balances[receiver];
      if (less < lowest[giver]) lowest[giver] = less;
      if (more > highest[receiver]) highest[receiver] = more;
    }
  }
}

/** @param {{players: number, start: number, trials: number, runs: number}} question */
export function simulate({ players, start, trials, runs }) {
  const row = () => new Int32Array(players);
  const path = Array.from({ length: BUCKETS }, () => ({ lowest: row(), highest: row() }));
  let squares = 0;
  for (let run = 0; run < runs; run++) {
    const balances = row().fill(start);
    for (const { lowest, highest } of path) play(balances, lowest, highest, trials / BUCKETS);
    for (const balance of balances) squares += (balance - start) ** 2;
  }
  return { variance: squares / players / runs };
}
