// Same link, same numbers, in every engine. The Rust tests hold the command line to the frozen
// reports; these hold each browser to the command line.

import { readFileSync } from "node:fs";
import { ENGINES } from "../support/engines.js";
import { cliReport, expect, pageState, test } from "../support/index.js";

const nativeReports = new Map();

function frozenLinks() {
  const lines = readFileSync(new URL("../frozen/links.txt", import.meta.url), "utf8").split("\n");
  const links = lines.map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
  expect(links).not.toEqual([]);
  return links;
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

/** Clicks the page's own button, and catches the file before the browser asks where to put it. */
function downloadInPage() {
  const files = [];
  const addressOf = URL.createObjectURL;
  URL.createObjectURL = (file) => files.push(file) && addressOf(file);
  HTMLAnchorElement.prototype.click = () => {};
  return new Promise((resolve) => {
    document.querySelector('[data-action="download-json"]').click();
    setTimeout(() => resolve(files[0].text()));
  });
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

    async function openPage(address) {
      await engine.goto(address);
      await expect.poll(() => engine.evaluate(pageState), { timeout: 60_000, intervals: [50] }).toBe("done");
    }

    test("gives the command line's report for every frozen link, on its page", async ({ site }) => {
      test.setTimeout(900_000);
      for (const [index, link] of frozenLinks().entries()) {
        // A query of its own makes each a new page, though links differ only in their fragments.
        await openPage(site.url + link.replace("#", `?${index}#`));
        const report = JSON.parse(await engine.evaluate(downloadInPage));
        expect.soft(report, link).toEqual(nativeReport(link));
      }
    });

    test("gives the same through the JavaScript interface", async ({ site }) => {
      test.setTimeout(900_000);
      await engine.goto(`${site.url}api/example.html`);
      for (const link of frozenLinks()) {
        const report = JSON.parse(await engine.evaluate(reportInPage, link));
        expect.soft(report, link).toEqual(nativeReport(link));
      }
    });

    test("runs a page on its workers and draws the chart", async ({ site }) => {
      const link = "duel/#seed=7&trials=5000000&v=1";
      await openPage(site.url + link);
      const shown = Number(await engine.evaluate(estimateInPage, "win.A.B"));
      expect(shown).toBe(nativeReport(link).figures["win.A.B"].estimate);
      await expect.poll(() => engine.evaluate(coloursInPage)).toBeGreaterThan(10);
    });
  });
}
