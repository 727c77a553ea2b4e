// Long runs, and what happens when the machinery fails.

import { MODULE, axeViolations, cliReport, expect, figure, open, pageReport, settled, test } from "../support/index.js";

const ENDLESS = "coins/#trials=10000000000&runs=100&v=1";

test("a long run shows progress and its time, and can be stopped and continued", async ({ page }) => {
  await page.goto(ENDLESS);
  await expect(page.locator("#progress-text")).toHaveText(/done, about .* left/);
  const drawn = await page.locator("main").getAttribute("data-drawn");
  await expect(page.locator("main")).not.toHaveAttribute("data-drawn", drawn ?? "");
  await page.locator('[data-action="stop"]').click();
  await settled(page);
  await expect(page.locator("#progress-text")).toContainText("Stopped");
  expect((await pageReport(page)).complete).toBe(false);
  await page.locator('[data-action="resume"]').click();
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "true");
});

test("the next change cancels a long run, and nothing of it remains", async ({ page }) => {
  await page.goto(ENDLESS);
  await expect(page.locator('[data-action="stop"]')).toBeVisible();
  await page.locator('[name="trials"]').fill("1000");
  await settled(page);
  expect(await pageReport(page)).toEqual(cliReport("coins/#trials=1000&runs=100&v=1"));
});

test("a worker that dies is replaced, and the report is the same", async ({ page }) => {
  await open(page, "duel/");
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = () => post("failed");
  });
  await page.locator('[name="trials"]').fill("5000000");
  await settled(page);
  await expect(page.locator("#worker-fault")).toContainText("replaced");
  expect(await pageReport(page)).toEqual(cliReport("duel/#trials=5000000"));
});

test("a worker that vanishes without a word is replaced, and the report is the same", async ({ page }) => {
  await page.clock.install();
  await open(page, "duel/");
  await page.workers()[0].evaluate(() => {
    self.postMessage = () => self.close();
  });
  await page.locator('[name="trials"]').fill("5000000");
  const faultAfterPulse = () => page.clock.fastForward(3000).then(() => page.locator("#worker-fault").textContent());
  await expect.poll(faultAfterPulse, { intervals: [300] }).toContain("replaced");
  await settled(page);
  expect(await pageReport(page)).toEqual(cliReport("duel/#trials=5000000"));
});

/** Holds back the files that match, until the function that it returns is called. */
async function delay(context, files) {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await context.route(files, (route) => arrival.then(() => route.continue()));
  return arrive;
}

test.describe("with the network cut", () => {
  test.use({ serviceWorkers: "block" });

  test("workers that can't load are reported, and the page recovers", async ({ page, context, guard }) => {
    guard.allow(/ERR_FAILED|worker/i);
    await context.route(/\/worker-.*\.js/, (route) => route.abort());
    await open(page, "duel/#rolls=2&v=1");
    await expect(page.locator("#worker-fault")).toContainText("keep failing");
    await expect(page.locator('[name="rolls"]')).toHaveValue("2");
    await context.unrouteAll();
    await page.locator('[data-action="resume"]').click();
    await settled(page);
    expect((await figure(page, "win.A.B")).exact).toBe("13/27");
    await expect(page.locator("#worker-fault")).toBeEmpty();
  });

  for (const [fate, answer] of Object.entries({
    "can't load": (route) => route.abort(),
    "is cut short": (route) => route.fulfill({ contentType: "text/javascript", body: "const page = (" }),
  })) {
    test(`a loader that ${fate} gets a sentence, and no buttons`, async ({ page, context, guard }) => {
      guard.allow(/ERR_FAILED|Unexpected end/);
      await context.route(/\/loader-.*\.js/, answer);
      await page.goto("duel/");
      await expect(page.getByText("experiment could not be loaded")).toBeVisible();
      await expect(page.locator('[data-action="new-seed"]')).toBeHidden();
    });
  }

  test("a stalled download gets a sentence until it arrives", async ({ page, context }) => {
    const arrive = await delay(context, MODULE);
    await page.clock.install();
    await page.goto("duel/", { waitUntil: "domcontentloaded" });
    await page.clock.fastForward(6000);
    await expect(page.getByText("is still loading")).toBeVisible();
    await expect(page.locator('[data-action="new-seed"]')).toBeHidden();
    arrive();
    await settled(page);
    await expect(page.getByText("is still loading")).toBeHidden();
    await expect(page.locator('[data-action="new-seed"]')).toBeVisible();
  });

  test("a language whose texts can't load gets a sentence", async ({ page, context, guard }) => {
    guard.allow(/ERR_FAILED/);
    await context.route(/-ja-.*\.txt$/, (route) => route.abort());
    await open(page, "duel/#seed=7&v=1");
    const [summary, notice] = [page.locator("#summary"), page.locator('[data-when-fault="texts"]')];
    const english = await summary.textContent();
    const switchLanguage = () => page.locator('[data-switch="language"]').click();
    await switchLanguage();
    await expect(notice).toBeVisible();
    await expect(summary).toHaveText(english);
    await switchLanguage();
    await expect(notice).toBeHidden();

    await context.unrouteAll();
    await switchLanguage();
    await expect(summary).toHaveText(/\p{Script=Hiragana}/u);
    await switchLanguage();
    await expect(summary).toHaveText(english);
  });

  test("a language chosen while the page loads is the one that it speaks", async ({ page, context }) => {
    const arrive = await delay(context, MODULE);
    await page.goto("duel/", { waitUntil: "domcontentloaded" });
    await page.locator('[data-switch="language"]').click();
    arrive();
    await expect(page.locator("#summary")).toHaveText(/\p{Script=Hiragana}/u);
  });

  test("a wasm file that can't load gets a sentence", async ({ page, context, guard }) => {
    guard.allow(/ERR_FAILED|fetch|wasm/i);
    await context.route(MODULE, (route) => route.abort());
    await page.goto("duel/");
    await expect(page.getByText("experiment could not be loaded")).toBeVisible();
  });
});

test("a page that has loaded never says that it is loading", async ({ page }) => {
  await page.clock.install();
  for (const visit of [() => page.goto("./"), () => open(page, "duel/")]) {
    await visit();
    await page.clock.fastForward(6000);
    await expect(page.getByText("is still loading")).toBeHidden();
  }
});

test("a browser without WebAssembly gets a sentence", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await page.goto("coins/");
  await expect(page.getByText("they need WebAssembly")).toBeVisible();
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the page says so, and still tells its story", async ({ page }) => {
    await page.goto("coins/");
    await expect(page.locator("noscript .notice")).toBeVisible();
    await expect(page.locator("#rules [lang=en]")).toBeVisible();
  });
});

test("the not-found page lists the experiments from any depth", async ({ page, guard }) => {
  guard.allow(/404/);
  await page.goto("no/such/page/");
  await expect(page.locator("body")).toHaveCSS("margin", "0px");
  expect(await axeViolations(page)).toEqual([]);
  await page.locator('a[data-path="duel/"]').click();
  await settled(page);
  expect((await figure(page, "win.A.B")).exact).toBe("5/9");
});

test("the not-found page follows the system's theme, or the reader's choice", async ({ page, guard }) => {
  guard.allow(/404/);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("no/such/page/");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.goto("./");
  await page.locator('[data-switch="theme"]').click();
  await page.goto("no/such/page/");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

test("a panic in the page's wasm traps", async ({ page }) => {
  await open(page, "duel/");
  const thrown = await page.workers()[0].evaluate(async (glue) => {
    console.error = () => {};
    const { work } = await import(glue);
    try {
      work("no such link", new Uint8Array());
    } catch (error) {
      return error instanceof WebAssembly.RuntimeError;
    }
  }, await page.evaluate(() => new URL(document.querySelector("script[data-glue]").dataset.glue, location.href).href));
  expect(thrown).toBe(true);
});
