// What a first visit downloads before its first chart.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, expect, experimentsIn, open, test } from "../support/index.js";

const LIMIT_KB = 400;
/** The page where visitors write their own rules also carries a compiler and a solver. */
const OTHER_LIMITS_KB = { game: 600 };

const isRelease = readdirSync(DIST).filter((file) => file.endsWith(".wasm")).length > 1;
test.skip(!isRelease && !process.env.SAIKORO_EXPECT_RELEASE, "Only `cargo xtask build` makes the small modules.");

function gzippedKB(file) {
  return gzipSync(readFileSync(join(DIST, file.replace(/\/$/, "/index.html")))).length / 1000;
}

for (const name of experimentsIn(DIST)) {
  const limit = OTHER_LIMITS_KB[name] ?? LIMIT_KB;
  test(`${name} needs at most ${limit} KB gzipped`, async ({ page, context, site }) => {
    const files = new Set();
    context.on("request", (request) => {
      if (request.url().startsWith(site.url)) files.add(request.url().slice(site.url.length).split("#")[0]);
    });
    await open(page, `${name}/`);
    expect([...files].filter((file) => file.endsWith(".wasm"))).toEqual([expect.stringMatching(`^${name}-`)]);

    const total = [...files].reduce((sum, file) => sum + gzippedKB(file), 0);
    console.log(`${name}: ${total.toFixed(0)} KB`);
    expect(total).toBeLessThanOrEqual(limit);
  });
}
