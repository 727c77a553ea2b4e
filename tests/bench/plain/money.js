import { roll } from "./random.js";

const BUST = -1;

/** A function that is called often is compiled better than one that loops for long. */
const BATCH = 100_000;

/**
 * Money is in tenths of a yen, so that it stays whole.
 * @param {Int32Array} multipliers
 * @param {Int32Array} stakes
 * @param {number} savings
 * @param {number} target
 * @param {number} trials
 * @param {Float64Array} totals
 */
function play(multipliers, stakes, savings, target, trials, totals) {
  for (let trial = 0; trial < trials; trial++) {
    let held = savings;
    for (let next = 0; next < stakes.length; next++) {
      const multiplier = multipliers[roll(multipliers.length)];
      held = multiplier === BUST ? 0 : (held + multiplier * stakes[next]) | 0;
    }
    totals[0] += held;
    totals[1] += held * held;
    totals[2] += +(held === 0);
    totals[3] += +(held >= target);
  }
}

/**
 * @param {Int32Array} multipliers In tenths.
 * @param {Int32Array} stakes
 * @param {{savings: number, target: number, trials: number}} question
 */
function follow(multipliers, stakes, { savings, target, trials }) {
  const totals = new Float64Array(4);
  for (let done = 0; done < trials; done += BATCH) {
    play(multipliers, stakes, savings * 10, target * 10, Math.min(BATCH, trials - done), totals);
  }
  const [mean, square, broke, reach] = totals.map((total) => total / trials);
  return { mean: mean / 10, variance: (square - mean ** 2) / 100, broke, reach };
}

/** @param {{faces: string, stakes: number[], savings: number, target: number, trials: number}} question */
export function simulate(question) {
  const { faces, stakes } = question;
  const multipliers = Int32Array.from(faces.split(","), (face) => (face === "bust" ? BUST : Number(face) * 10));
  const plans = { joined: [stakes.reduce((sum, stake) => sum + stake)], split: stakes };
  return Object.fromEntries(
    Object.entries(plans).flatMap(([plan, throws]) => {
      const figures = Object.entries(follow(multipliers, Int32Array.from(throws), question));
      return figures.map(([name, value]) => [`${name}.${plan}`, value]);
    }),
  );
}
