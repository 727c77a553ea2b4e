// Summing up timings, and printing them as Markdown tables.

/**
 * The smallest value that at least `share` of the values don't exceed.
 * @param {number[]} values
 * @param {number} share
 */
export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

/**
 * Runs each contender once a round, so that a slow spell of the machine falls on all alike.
 * @template {string} Name
 * @param {number} rounds
 * @param {Record<Name, () => Promise<number | undefined>>} contenders Each gives its seconds, if it takes part.
 * @returns {Promise<Record<Name, number>>} The medians; NaN for those that took no part.
 */
export async function interleaved(rounds, contenders) {
  const names = /** @type {Name[]} */ (Object.keys(contenders));
  /** @type {number[][]} */
  const times = names.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, name] of names.entries()) times[index].push((await contenders[name]()) ?? NaN);
  }
  const medians = names.map((name, index) => [name, quantile(times[index], 0.5)]);
  return Object.fromEntries(medians);
}

/** @type {(value: number, unit: string) => string} */
const rounded = (value, unit) => (Number.isNaN(value) ? "" : `${value.toFixed(value < 99.95 ? 1 : 0)}${unit}`);
/** @type {(seconds: number) => string} */
export const ms = (seconds) => rounded(seconds * 1000, " ms");
/** @type {(seconds: number) => string} */
export const nanoseconds = (seconds) => rounded(seconds * 1e9, " ns");
/** @type {(ratio: number) => string} */
export const times = (ratio) => rounded(ratio, "×");
/** @type {(bytes: number) => string} */
export const kilobytes = (bytes) => rounded(bytes / 1e3, " KB");
/** @type {(bytes: number) => string} */
export const megabytes = (bytes) => rounded(bytes / 1e6, " MB");

/**
 * Prints a table's head, and gives the function that prints a row.
 * @param {string} title
 * @param {...string} columns
 */
export function table(title, ...columns) {
  const row = (/** @type {string[]} */ ...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
