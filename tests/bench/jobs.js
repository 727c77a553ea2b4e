// What is timed. The product gets each question as a link, and the baselines get it as it stands.

/**
 * @typedef {Record<string, number | string | number[] | number[][]>} Question
 * @typedef {Record<string, number>} Figures
 *
 * @typedef {object} Job
 * @property {string} name
 * @property {"coins" | "duel" | "metagame" | "money" | "old-maid"} experiment
 * @property {Question} question
 * @property {string} size The parameter that the work is proportional to.
 * @property {boolean} [isVariant] It is another job with less convenient numbers, and only its kernel is timed.
 * @property {boolean} [chain] Each step needs the last, so a second worker can't help.
 * @property {Question} [check] Changes for the agreement check, where the timed run has no interval.
 */

const MAGIC_SQUARE = [
  [3, 3, 5, 5, 7, 7],
  [2, 2, 4, 4, 9, 9],
  [1, 1, 6, 6, 8, 8],
];
const EFRON = [
  [0, 0, 4, 4, 4, 4],
  [3, 3, 3, 3, 3, 3],
  [2, 2, 2, 2, 6, 6],
  [1, 1, 1, 5, 5, 5],
];
/** Sixty different numbers, so that no two faces can be merged. */
const TWENTY_SIDED = [0, 1, 2].map((die) => Array.from({ length: 20 }, (_, face) => 3 * face + ((face + die) % 3)));

/** The job for the exact solver. */
export const GRIME = {
  die: [
    [4, 4, 4, 4, 4, 9],
    [2, 2, 2, 7, 7, 7],
    [0, 5, 5, 5, 5, 5],
    [3, 3, 3, 3, 8, 8],
    [1, 1, 6, 6, 6, 6],
  ],
  rolls: 50,
};

/** @type {(name: string, players: number, isVariant?: boolean) => Job} */
const coins = (name, players, isVariant) => ({
  name,
  experiment: "coins",
  question: { players, start: 100, debt: 0, trials: 1e8, runs: 1 },
  size: "trials",
  isVariant,
  chain: true,
  check: { trials: 50_000, runs: 400 },
});

/** @type {(name: string, die: number[][], isVariant?: boolean) => Job} */
const duel = (name, die, isVariant) => ({
  name,
  experiment: "duel",
  question: { die, trials: 1e8 },
  size: "trials",
  isVariant,
});

/** @type {(name: string, deck: string, isVariant?: boolean) => Job} */
const oldMaid = (name, deck, isVariant) => ({
  name,
  experiment: "old-maid",
  question: { players: 4, deck, trials: 1e6 },
  size: "trials",
  isVariant,
});

/** @type {Job[]} */
export const JOBS = [
  coins("coins", 6),
  duel("duel", MAGIC_SQUARE),
  {
    name: "metagame",
    experiment: "metagame",
    question: { die: EFRON, players: 200, rounds: 10, sets: 10_000, strategy: "win" },
    size: "sets",
    chain: true,
  },
  {
    name: "money",
    experiment: "money",
    question: { faces: "bust,0.1,1,1,1,10", savings: 0, stakes: [2000, 1000], target: 7500, trials: 1e8 },
    size: "trials",
  },
  oldMaid("old-maid", "4x13"),
  coins("coins-7", 7, true),
  duel("duel-d20", TWENTY_SIDED, true),
  oldMaid("old-maid-2x17", "2x17", true),
];

/**
 * The job's question with `factor` times the work.
 * @param {Job} job
 * @param {number} factor
 * @returns {Question}
 */
export function scaled({ question, size }, factor) {
  return { ...question, [size]: Math.round(Number(question[size]) * factor) };
}

/**
 * @param {string} experiment
 * @param {Question} question
 */
export function link(experiment, question) {
  const entries = Object.entries(question).flatMap(([name, value]) =>
    (name === "die" && Array.isArray(value) ? value : [value]).map((text) => `${name}=${text}`),
  );
  return `${experiment}/#${entries.join("&")}&v=1`;
}
