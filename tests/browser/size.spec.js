// What a first visit downloads before its first chart.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST, MODULE, expect, experimentsIn, open, test } from "../support/index.js";

const LIMIT_KB = 400;
/** The page where visitors write their own rules also carries a compiler and a solver. */
const OTHER_LIMITS_KB = { game: 450 };

const isRelease = readdirSync(DIST).some((file) => file.endsWith(".bin"));
test.skip(!isRelease && !process.env.SAIKORO_EXPECT_RELEASE, "Only `cargo xtask build` makes the small modules.");

function gzippedKB(file) {
  return gzipSync(readFileSync(join(DIST, file.replace(/\/$/, "/index.html"))), { level: 9 }).length / 1000;
}

for (const locale of ["en", "ja"]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });

    for (const name of experimentsIn(DIST)) {
      const limit = OTHER_LIMITS_KB[name] ?? LIMIT_KB;
      test(`${name} needs at most ${limit} KB gzipped`, async ({ page, context, site }) => {
        const files = new Set();
        context.on("request", (request) => {
          if (request.url().startsWith(site.url)) files.add(request.url().slice(site.url.length).split("#")[0]);
        });
        await open(page, `${name}/`);
        expect([...files].filter((file) => MODULE.test(file))).toEqual([expect.stringMatching(`^${name}-`)]);

        const total = [...files].reduce((sum, file) => sum + gzippedKB(file), 0);
        console.log(`${name}, ${locale}: ${total.toFixed(0)} KB`);
        expect(total).toBeLessThanOrEqual(limit);
      });
    }
  });
}

test.describe("a packed module", () => {
  const shipped = (pattern) => readFileSync(join(DIST, readdirSync(DIST).find((file) => pattern.test(file))));
  const packed = () => shipped(/^deck-.*\.bin$/);

  function* pieces(bytes, length) {
    for (let start = 0; start < bytes.length; start += length) yield bytes.subarray(start, start + length);
  }

  async function unpack(bytes, length) {
    const script = `data:text/javascript;base64,${shipped(/^unpack-.*\.js$/).toString("base64")}`;
    const glue = await import(script);
    await glue.default({ module_or_path: shipped(/^unpack-.*\.wasm$/) });
    const unpacker = glue.unpacker();
    for (const piece of pieces(bytes, length)) unpacker.push(piece);
    return unpacker.finish();
  }

  test("is the same wasm however the network cuts it up", async () => {
    const whole = await unpack(packed(), packed().length);
    expect(WebAssembly.validate(whole)).toBe(true);
    for (const length of [7, 1400]) expect(Buffer.compare(await unpack(packed(), length), whole)).toBe(0);
  });

  test("is refused if it is cut short, or is a page that a host sent in its place", async () => {
    for (const end of [0, 10, 5000, -1]) await expect(unpack(packed().subarray(0, end), 1400)).rejects.toThrow("short");
    await expect(unpack(readFileSync(join(DIST, "404.html")), 1400)).rejects.toThrow("not a packed module");
  });
});
