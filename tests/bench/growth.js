// How time and memory grow with the trials, and over a long visit.

import { link, scaled } from "./jobs.js";
import { interleaved, megabytes, ms, table, times } from "./results.js";
import { Visit } from "./visit.js";

/** @import { Bench } from "./main.js" */

const MOVES = 1000;

/** @param {Bench} bench */
export async function tenfold(bench) {
  const columns = ["job", "a tenth", "whole", "ratio", "memory, a tenth", "whole"];
  const row = table("The page at ten times the trials", ...columns);
  for (const job of bench.jobs.filter(({ isVariant }) => !isVariant)) {
    const visit = await Visit.start(bench, job.experiment);
    let seed = 0;
    const run = (/** @type {number} */ factor) =>
      visit.ask(link(job.experiment, { ...scaled(job, factor), seed: ++seed }));
    // As many redraws as the long run will have, so that only the trials differ.
    for (let warming = 0; warming < 10; warming++) await run(0.1);
    const before = await visit.memory();
    await run(1);
    const after = await visit.memory();
    const time = await interleaved(bench.repeats, { tenth: () => run(0.1), whole: () => run(1) });
    await visit.end();
    const ratio = time.whole / time.tenth;
    row(job.name, ms(time.tenth), ms(time.whole), times(ratio), megabytes(before), megabytes(after));
  }
}

/** @param {Bench} bench */
export async function memory(bench) {
  const columns = ["page", "most over its presets", "after 200 slider moves", "after 1,000 more"];
  const row = table("Memory of the page and its workers", ...columns);
  for (const experiment of bench.experiments) {
    const reader = await Visit.start(bench, experiment);
    let most = 0;
    for (const preset of await reader.presets()) {
      await reader.ask(preset.link);
      most = Math.max(most, await reader.memory());
    }
    await reader.end();

    const dragger = await Visit.start(bench, experiment);
    await dragger.drag(MOVES / 5);
    const before = await dragger.memory();
    await dragger.drag(MOVES);
    const after = await dragger.memory();
    await dragger.end();
    row(experiment, ...[most, before, after].map(megabytes));
  }
}
