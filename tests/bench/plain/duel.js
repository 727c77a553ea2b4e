import { roll } from "./random.js";

/**
 * @param {Int32Array} first
 * @param {Int32Array} second
 * @param {number} trials
 */
function meet(first, second, trials) {
  let wins = 0;
  let draws = 0;
  for (let trial = 0; trial < trials; trial++) {
    const lead = first[roll(first.length)] - second[roll(second.length)];
    wins += +(lead > 0);
    draws += +(lead === 0);
  }
  return [wins / trials, draws / trials];
}

/** @param {{die: number[][], trials: number}} question */
export function simulate({ die, trials }) {
  /** @type {Record<string, number>} */
  const figures = {};
  for (let first = 0; first < die.length; first++) {
    for (let second = first + 1; second < die.length; second++) {
      const pair = String.fromCharCode(65 + first, 46, 65 + second);
      const chances = meet(Int32Array.from(die[first]), Int32Array.from(die[second]), trials);
      [figures[`win.${pair}`], figures[`draw.${pair}`]] = chances;
    }
  }
  return figures;
}
