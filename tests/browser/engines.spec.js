// Same link, same numbers, in every engine. The Rust tests hold the command line to the frozen
// reports; these hold each browser to the command line.

import { readFileSync } from "node:fs";
import { ENGINES } from "../support/engines.js";
import { cliReport, expect, pageState, test } from "../support/index.js";

const nativeReports = new Map();

function frozenLinks() {
  const lines = readFileSync(new URL("../frozen/links.txt", import.meta.url), "utf8").split("\n");
  return lines.map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
}

/** Through JSON text, as a browser's report comes, so that both lose the sign of a zero. */
function nativeReport(link) {
  if (!nativeReports.has(link)) nativeReports.set(link, JSON.stringify(cliReport(link)));
  return JSON.parse(nativeReports.get(link));
}

async function reportInPage(link) {
  const { report } = await import(new URL("saikoro.js", location.href).href);
  return JSON.stringify(await report(link));
}

function estimateInPage(key) {
  return document.querySelector(`[data-figure="${key}"]`).dataset.estimate;
}

function coloursInPage() {
  const canvas = document.querySelector("main canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

for (const [name, launch] of Object.entries(ENGINES)) {
  test.describe(name, () => {
    test.skip(!launch, "Its driver is not installed.");

    let engine;
    test.beforeAll(async () => {
      engine = await launch();
    });
    test.afterAll(() => engine?.close());

    test("gives the command line's report for every frozen link", async ({ site }) => {
      test.setTimeout(900_000);
      const links = frozenLinks();
      expect(links).not.toEqual([]);
      await engine.goto(`${site.url}api/example.html`);
      for (const link of links) {
        const report = JSON.parse(await engine.evaluate(reportInPage, link));
        expect.soft(report, link).toEqual(nativeReport(link));
      }
    });

    test("runs a page on its workers and draws the chart", async ({ site }) => {
      const link = "duel/#seed=7&trials=5000000&v=1";
      await engine.goto(site.url + link);
      await expect.poll(() => engine.evaluate(pageState), { timeout: 60_000 }).toBe("done");
      const shown = Number(await engine.evaluate(estimateInPage, "win.A.B"));
      expect(shown).toBe(nativeReport(link).figures["win.A.B"].estimate);
      await expect.poll(() => engine.evaluate(coloursInPage)).toBeGreaterThan(10);
    });
  });
}
