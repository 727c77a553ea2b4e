// The simulators and the exact solver against their baselines.

import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { native, openWorkshop, python } from "./contenders.js";
import { GRIME, link, scaled } from "./jobs.js";
import { interleaved, ms, quantile, table, times } from "./results.js";
import { Visit } from "./visit.js";

/** @import { Answer } from "./contenders.js" */
/** @import { Job } from "./jobs.js" */
/** @import { Bench } from "./main.js" */

/** NumPy does this share of each job, and its time is scaled up. */
const NUMPY_SHARE = 0.1;
/** Chance alone passes this many standard errors less than once in a million comparisons. */
const LARGEST_GAP = 5;
/** A job of about a millisecond is timed as the median of this many calls. */
const SHORT_CALLS = 50;

/** @param {Bench} bench */
export async function kernels(bench) {
  const workshop = await openWorkshop(bench.browser);
  const row = table(
    "Simulations",
    ...["job", "JavaScript", "one worker", "ratio", "the page", "ratio"],
    ...["native, one thread", "native, all", "NumPy", "largest gap"],
  );
  for (const job of bench.jobs) {
    const { experiment, question } = job;
    const [plain, wasm] = [await workshop.worker(), await workshop.worker()];
    const visit = await Visit.start(bench, experiment);
    const vectorised = `vectorised.${experiment.replace("-", "_")}`;
    const whole = link(experiment, question);

    // This also warms the compilers up.
    const sample = job.check ? { ...question, ...job.check } : scaled(job, 0.1);
    const product = await wasm.ask({ link: link(experiment, sample) });
    const baselines = [await plain.ask({ experiment, question: sample }), python(vectorised, sample)];
    const gap = Math.max(...baselines.map((baseline) => (baseline ? largestGap(job, product, baseline) : 0)));
    assert.deepEqual(native(link(experiment, sample), 1).figures, product.figures, "native and wasm differ");
    await wasm.ask({ link: whole });

    let seed = 0;
    const time = await interleaved(bench.repeats, {
      plain: async () => (await plain.ask({ experiment, question })).seconds,
      wasm: async () => (await wasm.ask({ link: whole })).seconds,
      page: () => visit.ask(link(experiment, { ...question, seed: ++seed })),
      native: async () => native(whole, 1).seconds,
      threads: async () => native(whole, availableParallelism()).seconds,
      numpy: async () => (python(vectorised, scaled(job, NUMPY_SHARE))?.seconds ?? NaN) / NUMPY_SHARE,
    });
    row(
      ...[job.name, ms(time.plain), ms(time.wasm), times(time.plain / time.wasm)],
      ...[ms(time.page), times(time.plain / time.page)],
      ...[time.native, time.threads, time.numpy].map(ms),
      `${gap.toFixed(1)} σ`,
    );
    await Promise.all([plain.end(), wasm.end(), visit.end()]);
  }
  await workshop.close();
}

/**
 * How many standard errors lie between two runs of one size, at the figure where they differ most.
 * Too many end the benchmark: a baseline that plays another game proves nothing.
 * @param {Job} job
 * @param {Answer} product
 * @param {Answer} baseline
 */
function largestGap(job, product, baseline) {
  const gaps = Object.entries(baseline.figures).map(([key, value]) => {
    const { estimate, stderr } = product.figures[key];
    const gap = value === estimate ? 0 : Math.abs(value - estimate) / (stderr * Math.SQRT2);
    assert(gap < LARGEST_GAP, `${job.name}: a baseline's ${key} is ${value}, not ${estimate} ± ${stderr}`);
    return gap;
  });
  return Math.max(...gaps);
}

/** @param {Bench} bench */
export async function exact(bench) {
  const workshop = await openWorkshop(bench.browser);
  const wasm = await workshop.worker();
  const grime = link("duel", { ...GRIME, trials: 1 });
  const { figures } = await wasm.ask({ link: grime });
  for (const [key, fraction] of Object.entries(python("exact.duel", GRIME)?.figures ?? {})) {
    assert.equal(figures[key].exact, fraction, `icepool has another ${key}`);
  }
  // A sweep asks for the figures and nothing else.
  const matrix = link("duel", { ...GRIME, trials: 1, sweep: `rolls:${GRIME.rolls}` });
  /** @type {(link: string) => Promise<number>} */
  const warm = async (link) => {
    const seconds = [];
    for (let call = 0; call < SHORT_CALLS; call++) seconds.push((await wasm.ask({ link })).seconds);
    return quantile(seconds, 0.5);
  };
  const time = await interleaved(bench.repeats, {
    icepool: async () => python("exact.duel", GRIME)?.seconds,
    matrix: () => warm(matrix),
    whole: () => warm(grime),
  });
  const row = table("Exact duels: Grime's five dice, 50 rolls", "job", "icepool", "one worker", "ratio");
  row("the matrix", ms(time.icepool), ms(time.matrix), times(time.icepool / time.matrix));
  row("the page's whole report", "", ms(time.whole), times(time.icepool / time.whole));
  await workshop.close();
}

/** @param {Bench} bench */
export async function workers(bench) {
  const workshop = await openWorkshop(bench.browser);
  const pair = [await workshop.worker(), await workshop.worker()];
  const columns = ["job", "one worker", "two, half each", "ratio", "two native threads", "the page"];
  const row = table("Two workers against one, at four times the trials", ...columns);
  for (const job of bench.jobs.filter(({ isVariant, chain }) => !isVariant && !chain)) {
    /** @type {(factor: number, seed: number) => string} */
    const part = (factor, seed) => link(job.experiment, { ...scaled(job, factor), seed });
    /** @type {(factor: number) => Promise<number>} */
    const onBoth = async (factor) => {
      const start = performance.now();
      await Promise.all(pair.map((worker, seed) => worker.ask({ link: part(factor, seed) })));
      return (performance.now() - start) / 1000;
    };
    const visit = await Visit.start(bench, job.experiment);
    await onBoth(0.5);
    let seed = 0;
    const time = await interleaved(bench.repeats, {
      one: async () => (await pair[0].ask({ link: part(4, 0) })).seconds,
      two: () => onBoth(2),
      page: () => visit.ask(part(4, ++seed)),
      oneThread: async () => native(part(4, 0), 1).seconds,
      twoThreads: async () => native(part(4, 0), 2).seconds,
    });
    const [ratio, nativeRatio] = [time.one / time.two, time.oneThread / time.twoThreads];
    row(job.name, ms(time.one), ms(time.two), times(ratio), times(nativeRatio), times(time.one / time.page));
    await visit.end();
  }
  await workshop.close();
}
