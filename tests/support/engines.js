// The three browser engines, each with its own driver, behind the little that all of them can do.

import { chromium } from "@playwright/test";
import { chromiumOptions } from "./chromium.js";
import { launchWebKit } from "./webkit.js";

/**
 * One tab.
 * @typedef {object} Engine
 * @property {(url: string) => Promise<unknown>} goto
 * @property {(script: (text: string) => unknown, text?: string) => Promise<unknown>} evaluate
 * @property {(text: string) => Promise<unknown>} type Presses a key for each character.
 * @property {() => Promise<unknown>} close
 */

/** @returns {Promise<Engine>} */
async function launchChromium() {
  const browser = await chromium.launch(chromiumOptions());
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, text = "") => page.evaluate(script, text),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

/**
 * Playwright drives only its own build of Firefox; Puppeteer speaks WebDriver BiDi to any.
 * @returns {Promise<Engine>}
 */
async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  const browser = await launch({ browser: "firefox", executablePath: process.env.SAIKORO_FIREFOX });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (script, text = "") => page.evaluate(script, text),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

const webKitDriver = process.env.SAIKORO_WEBKIT_DRIVER;

/** How to start each engine. WebKit's is undefined where its driver is not installed. */
export const ENGINES = {
  Chromium: launchChromium,
  Firefox: launchFirefox,
  WebKit: webKitDriver ? () => launchWebKit(webKitDriver) : undefined,
};
