// A visit to one page of the built site, timed by the page's own clock.

import { open, settled } from "../support/page.js";

/** @import { JSHandle, Page } from "@playwright/test" */
/** @import { Bench } from "./main.js" */

/** Runs in the page, and gives the means to act on it and to wait for what follows. */
function instruments() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const isBusy = () => main.getAttribute("aria-busy") === "true";

  /**
   * The seconds from `act` until `isDone`.
   * @param {() => void} act
   * @param {() => boolean} isDone
   * @returns {Promise<number>}
   */
  const time = (act, isDone) =>
    new Promise((resolve, reject) => {
      const start = performance.now();
      const timer = setTimeout(() => reject(new Error(`The page is stuck at ${location.href}`)), 60_000);
      const observer = new MutationObserver(() => {
        if (!isDone()) return;
        resolve((performance.now() - start) / 1000);
        observer.disconnect();
        clearTimeout(timer);
      });
      observer.observe(main, { attributes: true });
      act();
    });

  /** @type {(act: () => void, until: "drawn" | "complete") => Promise<number>} */
  const change = (act, until) => {
    const before = main.dataset.link;
    return time(act, () => main.dataset.link !== before && (until === "drawn" || !isBusy()));
  };

  /** @type {number[]} */
  const longTasks = [];
  new PerformanceObserver((list) => {
    longTasks.push(...list.getEntries().map(({ duration }) => duration / 1000));
  }).observe({ type: "longtask" });

  /** @type {() => HTMLInputElement[]} */
  const sliders = () =>
    [...document.querySelectorAll("input")].filter((input) => input.dataset.slider && input.checkVisibility());

  /** @type {(name: string, value: string) => Promise<number | undefined>} */
  const slide = async (name, value) => {
    const slider = sliders().find((input) => input.dataset.slider === name);
    if (!slider) throw new Error(`There is no slider ${name}.`);
    const [place, link] = [slider.value, main.dataset.link];
    slider.value = value;
    if (slider.value === place) return undefined;
    // A refused value, such as one past a limit on a product, has no chart.
    const isRefused = () => main.hasAttribute("data-stale");
    const wasRefused = isRefused();
    const seconds = await time(
      () => slider.dispatchEvent(new Event("input", { bubbles: true })),
      () => main.dataset.link !== link || isRefused() || wasRefused,
    );
    return isRefused() || wasRefused ? undefined : seconds;
  };

  return {
    isBusy,
    longTasks,
    /** @type {(link: string, until: "drawn" | "complete") => Promise<number>} */
    ask: (link, until) => change(() => (location.hash = link.slice(link.indexOf("#"))), until),
    stop() {
      const button = /** @type {HTMLElement} */ (document.querySelector('[data-action="stop"]'));
      return time(
        () => button.click(),
        () => !isBusy(),
      );
    },
    /**
     * Types a comment into the rules, and steps the first slider to and fro if there is one, by turns.
     * @param {number} count
     */
    async editRules(count) {
      const area = /** @type {HTMLTextAreaElement} */ (document.querySelector('[name="rules"]'));
      const slider = sliders().find((input) => input.dataset.slider?.startsWith("set."));
      const [rules, place] = [area.value.trimEnd(), Number(slider?.value)];
      const edits = [];
      for (let edit = 0; edit < count; edit++) {
        const control = (edit % 2 === 1 && slider) || area;
        const step = edit % 4 === 1 ? (place > 0 ? -1 : 1) : 0;
        control.value = control === area ? `${rules}\n# ${edit}` : String(place + step);
        const start = performance.now();
        const drawn = await change(() => control.dispatchEvent(new Event("input", { bubbles: true })), "drawn");
        control.dispatchEvent(new Event("change", { bubbles: true }));
        const isComplete = () => !isBusy();
        if (isBusy()) await time(() => {}, isComplete);
        edits.push({ drawn, complete: (performance.now() - start) / 1000 });
      }
      return edits;
    },
    /**
     * Moves each slider in view to places all over its range, and back. Each move comes as soon
     * as the last is drawn, as in a drag.
     * @param {number} moves
     */
    async drag(moves) {
      const latencies = [];
      const all = sliders().map(({ dataset, min, max, value }) => ({ name: dataset.slider ?? "", min, max, value }));
      for (const { name, min, max, value } of all) {
        for (let move = 1; move < moves / all.length; move++) {
          const share = (move * (Math.sqrt(5) - 1) * 0.5) % 1;
          latencies.push(await slide(name, String(Number(min) + share * (Number(max) - Number(min)))));
          await new Promise((resolve) => setTimeout(resolve));
        }
        latencies.push(await slide(name, value));
      }
      return latencies.filter((seconds) => seconds !== undefined);
    },
  };
}

export class Visit {
  /**
   * @param {Page} page
   * @param {JSHandle<ReturnType<typeof instruments>>} inside
   */
  constructor(page, inside) {
    this.page = page;
    this.inside = inside;
  }

  /**
   * Opens an experiment on its defaults, with a seed that nothing else asks for.
   * @param {Bench} bench
   * @param {string} experiment
   * @param {import("@playwright/test").BrowserContextOptions} [options]
   */
  static async start({ browser, site }, experiment, options) {
    const viewport = { width: 1280, height: 900 };
    const page = await browser.newPage({ baseURL: site, serviceWorkers: "block", viewport, ...options });
    await open(page, `${experiment}/#seed=424242&v=1`);
    return new Visit(page, await page.evaluateHandle(instruments));
  }

  /**
   * The seconds from following a link to its first chart, or to its complete result.
   * @param {string} link
   * @param {"drawn" | "complete"} [until]
   */
  ask(link, until = "complete") {
    return this.inside.evaluate((inside, asked) => inside.ask(asked.link, asked.until), { link, until });
  }

  /** The presets that the page offers. */
  presets() {
    return this.page.locator("[data-group] a, main:not(:has([data-group])) .presets .chip").evaluateAll((chips) =>
      chips.map((chip) => ({
        group: chip.closest("[data-group]")?.getAttribute("data-group"),
        name: chip.querySelector("[lang=en]")?.textContent ?? chip.textContent ?? "",
        link: chip.getAttribute("href") ?? "",
      })),
    );
  }

  /**
   * The seconds from each slider move to the first chart that answers it.
   * @param {number} moves
   */
  async drag(moves) {
    const latencies = await this.inside.evaluate((inside, moves) => inside.drag(moves), moves);
    await settled(this.page);
    return latencies;
  }

  /**
   * Slows the page's main thread. Chromium has no such control for workers.
   * @param {number} rate
   */
  async slowDown(rate) {
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Emulation.setCPUThrottlingRate", { rate });
  }

  /**
   * The bytes that the page and its workers hold after a garbage collection.
   * @returns {Promise<number>}
   */
  memory() {
    return this.page.evaluate("performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)");
  }

  end() {
    return this.page.close();
  }
}
