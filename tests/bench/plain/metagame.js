import { random } from "./random.js";

/**
 * @param {Float64Array} sums The running totals of the dice's weights.
 * @param {Int32Array} picked
 * @param {number} picks
 */
function pick(sums, picked, picks) {
  const total = sums[sums.length - 1];
  picked.fill(0);
  for (let made = 0; made < picks; made++) {
    const point = random() * total;
    let die = 0;
    while (sums[die] <= point) die++;
    picked[die]++;
  }
}

/**
 * The strategy `win`.
 * @param {{die: number[][], players: number, rounds: number, sets: number}} question
 */
export function simulate({ die: dice, players, rounds, sets }) {
  /** @type {(one: number[], other: number[]) => number} */
  const winChance = (one, other) =>
    one.reduce((wins, face) => wins + other.filter((against) => face > against).length, 0) / one.length / other.length;
  const chances = dice.map((one) => dice.map((other) => winChance(one, other)));
  const picks = players * rounds;
  const picked = new Int32Array(dice.length);
  const sums = new Float64Array(dice.length);
  const skipped = Math.floor(sets / 10);
  let picksOfFirst = 0;
  for (let set = 0; set < sets; set++) {
    for (let die = 0, total = 0; die < dice.length; die++) {
      for (let other = 0; other < dice.length; other++) {
        total += chances[die][other] * (1 + (picked[other] * 100) / picks);
      }
      sums[die] = total;
    }
    pick(sums, picked, picks);
    if (set >= skipped) picksOfFirst += picked[0];
  }
  return { "usage.A": picksOfFirst / picks / (sets - skipped) };
}
