// `cargo xtask screenshot`: photographs pages of dist/ once their results are in.

import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./support/chromium.js";
import { open, settled } from "./support/page.js";
import { serve } from "./support/server.js";

const USAGE = `cargo xtask screenshot LINK OUT.png [LINK OUT.png...] [OPTION...]

  --width N, --height N  the window, in CSS pixels (1440 by 900)
  --scale N              device pixels to a CSS pixel (1)
  --lang en|ja           the browser's language (en)
  --dark                 a system set to dark
  --click SELECTOR       click this first; may be repeated
  --unfold               open every fold first
  --window               only what fits the window, not the whole page
  --only SELECTOR        only this element`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    width: { type: "string", default: "1440" },
    height: { type: "string", default: "900" },
    scale: { type: "string", default: "1" },
    lang: { type: "string", default: "en" },
    dark: { type: "boolean" },
    click: { type: "string", multiple: true, default: [] },
    unfold: { type: "boolean" },
    window: { type: "boolean" },
    only: { type: "string" },
  },
});
if (positionals.length === 0 || positionals.length % 2 !== 0) {
  console.error(USAGE);
  process.exit(2);
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} link
 */
async function prepare(page, link) {
  await open(page, link);
  if (options.unfold) {
    await page.locator("details").evaluateAll((folds) => {
      for (const fold of folds) fold.setAttribute("open", "");
    });
  }
  for (const selector of options.click) {
    await page.locator(selector).first().click({ timeout: 5000 });
    await settled(page);
  }
}

const site = await serve();
const browser = await chromium.launch(chromiumOptions());
try {
  const page = await browser.newPage({
    baseURL: site.url,
    viewport: { width: Number(options.width), height: Number(options.height) },
    deviceScaleFactor: Number(options.scale),
    locale: options.lang,
    colorScheme: options.dark ? "dark" : "light",
  });
  page.on("pageerror", (error) => console.error(`uncaught: ${error.message}`));
  page.on("console", (message) => console.error(`${message.type()}: ${message.text()}`));
  for (let index = 0; index < positionals.length; index += 2) {
    const [link, path] = positionals.slice(index);
    // A page that went wrong is the one most worth seeing.
    await prepare(page, link).catch((error) => {
      console.error(`${link}: ${error.message}`);
      process.exitCode = 1;
    });
    if (options.only) await page.locator(options.only).first().screenshot({ path });
    else await page.screenshot({ path, fullPage: !options.window });
    console.log(path);
  }
} finally {
  await browser.close();
  await site.close();
}
