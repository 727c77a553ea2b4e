// The most memory that the heaviest known links take, as Linux counts it, with eight cores to tempt them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../support/chromium.js";
import { open, pageState } from "../support/page.js";
import { megabytes, table } from "./results.js";

/** @import { Bench } from "./main.js" */

const CORES = 8;

/** @type {(count: number, part: (index: number) => string, between: string) => string} */
const joined = (count, part, between) => Array.from({ length: count }, (_, index) => part(index)).join(between);

const MANY_DICE = joined(26, (index) => `die=${index},${index + 3},${40 - index}`, "&");
const WIDE_RESULTS = encodeURIComponent(joined(20, (index) => `show d90000 + ${index}`, "\n"));
const MANY_STATES = encodeURIComponent("a = 0\nb = 0\nwhile a < 900 and b < 900:\n    a += d6\n    b += d8\nshow a - b");
const MANY_STAKES = joined(60, (index) => String(1000 + 37 * index), ",");
const SEEDS = `sweep=seed:1..${CORES}`;

const LINKS = {
  "26 dice at 400 seeds": `duel/#${MANY_DICE}&trials=100&sweep=seed:1..400`,
  "costly dice, swept": `duel/#die=d1000&die=d999&die=d998&rolls=100&trials=100&${SEEDS}`,
  "20 results of 90,000 values": `game/#rules=${WIDE_RESULTS}&trials=100000`,
  "the same, swept": `game/#rules=${WIDE_RESULTS}&trials=100000&${SEEDS}`,
  "the same, for two million plays": `game/#rules=${WIDE_RESULTS}&trials=2000000`,
  "too many states, swept": `game/#rules=${MANY_STATES}&trials=1000&${SEEDS}`,
  "10,000 players in 10,000 runs": "coins/#players=10000&runs=10000&trials=1000",
  "10,000 players, swept": `coins/#players=10000&runs=200&trials=10000&${SEEDS}`,
  "a million players, swept": `metagame/#players=1000000&rounds=10&sets=10&${SEEDS}`,
  "60 stakes for 100 days, swept": `money/#stakes=${MANY_STAKES}&days=100&target=90000&trials=100&${SEEDS}`,
  "a deep chain, swept": `old-maid/#players=8&solve=deep&trials=100&${SEEDS}`,
  "the largest cycle, swept": `design/#dice=6&faces=12&pips=100&sweep=seed:1..4`,
};

/**
 * The most bytes that a process has had resident, or 0 once it has ended.
 * @param {number | undefined} pid
 */
function peak(pid) {
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
}

/** @param {string} link */
async function onCommandLine(link) {
  const words = ["open", link, "--format", "json", "--threads", String(CORES)];
  const child = spawn(process.env.SAIKORO_CLI ?? "", words, { stdio: ["ignore", "ignore", "inherit"] });
  let most = 0;
  const watch = setInterval(() => (most = Math.max(most, peak(child.pid))), 1);
  const [status] = await once(child, "exit");
  clearInterval(watch);
  if (status !== 0) throw new Error(`saikoro open ${link} ended with ${status}.`);
  return most;
}

/**
 * The peak of the page's process, which holds its workers, on the defaults and then after the link.
 * @param {string} site
 * @param {string} link
 */
async function inPage(site, link) {
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage({ baseURL: site, serviceWorkers: "block" });
    await page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), CORES);
    const session = await browser.newBrowserCDPSession();
    const highest = async () => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => peak(id)));
    };
    const [path, fragment] = link.split("#");
    await open(page, `${path}#seed=424242&v=1`);
    const before = await highest();
    const shown = await page.getAttribute("main", "data-link");
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await page.waitForFunction((shown) => document.querySelector("main")?.dataset.link !== shown, shown);
    const state = await page.waitForFunction(pageState, undefined, { timeout: 600_000, polling: 200 });
    if ((await state.jsonValue()) !== "done") throw new Error(`The page failed on ${link}.`);
    return { before, after: await highest() };
  } finally {
    await browser.close();
  }
}

/** @param {Bench} bench */
export async function peaks({ site }) {
  const row = table("Peak memory", "link", "command line", "the page on its defaults", "what the link adds");
  for (const [name, tail] of Object.entries(LINKS)) {
    const link = `${tail}&v=1`;
    const native = await onCommandLine(link);
    const { before, after } = await inPage(site, link);
    row(name, ...[native, before, after - before].map(megabytes));
  }
}
