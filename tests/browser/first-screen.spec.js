// What a visitor meets first, and what stays in view as they go on.

import { DIST, expect, experimentsIn, open, pixels, settled, test } from "../support/index.js";

const CHART = "#stage .chart-frame > canvas";
const WHOLLY = { ratio: 0.99 };

const screens = (page) => page.evaluate(() => document.documentElement.scrollHeight / innerHeight);

for (const locale of ["en", "ja"]) {
  test.describe(`on a phone, in ${locale}`, () => {
    test.use({ locale, viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

    for (const name of experimentsIn(DIST)) {
      test(`${name} opens on something to do, with its result one tap away`, async ({ page }) => {
        await open(page, `${name}/`);
        await expect(page.locator("h1")).toBeInViewport(WHOLLY);
        await expect(page.locator("#own-view button:visible").first()).toBeInViewport(WHOLLY);
        await expect(page.locator("#summary")).toBeHidden();
        expect(await screens(page)).toBeLessThanOrEqual(5);
        await page.locator(".see-result").tap();
        await expect(page.locator(CHART)).toBeInViewport(WHOLLY);
        expect((await pixels(page.locator(CHART))).coloured).toBeGreaterThan(300);

        await open(page, page.url());
        await expect(page.locator(CHART)).toBeInViewport(WHOLLY);
        await expect(page.locator("#summary")).toBeInViewport(WHOLLY);
        expect(await screens(page)).toBeLessThanOrEqual(5);
      });
    }
  });
}

test.describe("by touch", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a slider brings up the result, and stays under the finger", async ({ page }) => {
    await open(page, "coins/");
    const slider = page.locator('[data-slider="players"]');
    await slider.evaluate((element) => element.scrollIntoView({ block: "end" }));
    const before = await slider.boundingBox();
    await page.touchscreen.tap(before.x + before.width / 4, before.y + before.height / 2);
    await settled(page);
    await expect(page.locator(CHART)).toBeInViewport(WHOLLY);
    await expect(page.locator("#summary")).toBeInViewport(WHOLLY);
    expect(Math.abs((await slider.boundingBox()).y - before.y)).toBeLessThan(25);
  });

  test("a step far down the page scrolls to its result", async ({ page }) => {
    await open(page, "money/");
    await page.locator(".steps > summary").tap();
    await page.locator(".steps a:visible").last().tap();
    await settled(page);
    await expect(page.locator(CHART)).toBeInViewport(WHOLLY);
  });

  test("a tooltip leaves the chart clear, and goes at a touch elsewhere", async ({ page }) => {
    await open(page, "coins/#trials=1000&v=1");
    const tooltip = page.locator("#stage .tooltip");
    await page.locator(CHART).tap();
    await expect(tooltip).toHaveText(/\d/);
    const chart = await page.locator(CHART).boundingBox();
    expect((await tooltip.boundingBox()).y).toBeGreaterThanOrEqual(chart.y + chart.height - 1);
    await page.locator("h1").dispatchEvent("pointerdown");
    await expect(tooltip).toBeEmpty();
  });

  test("the pinned chart lets go while a field is typed in", async ({ page }) => {
    await open(page, "coins/#trials=1000&v=1");
    await expect(page.locator("#result")).toHaveCSS("position", "sticky");
    await page.locator('[name="trials"]').tap();
    await expect(page.locator("#result")).toHaveCSS("position", "relative");
  });

  test("large type fits", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    for (const name of experimentsIn(DIST)) {
      await open(page, `${name}/#view=large&v=1`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(390);
    }
  });
});

test("a desktop's first screen has the game, the chart and the sliders", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await open(page, "coins/");
  for (const part of [".playback-throws", CHART, "#summary", '[data-slider="players"]', '[data-slider="trials"]']) {
    await expect(page.locator(part)).toBeInViewport(WHOLLY);
  }
});

test("where the question is a choice, a desktop keeps the answer until one is made", async ({ page }) => {
  await open(page, "duel/");
  await expect(page.locator(".veil")).toBeVisible();
  await expect(page.locator("#figures")).toBeHidden();
  await page.locator("#own-view button").first().click();
  await expect(page.locator(".veil")).toBeHidden();
  await expect(page.locator("#figures")).toBeVisible();
});

test("the rules follow the parameters", async ({ page }) => {
  await open(page, "coins/#players=100&rule=yard-sale&trials=5000&v=1");
  await expect(page.locator("#rules")).toHaveText(/100.*5,000/);
  await expect(page.locator("#rules")).not.toHaveText(/million|1,000,000|six/i);
  await open(page, "coins/#trials=100&sweep=players:2..4&v=1");
  await expect(page.locator("#rules")).toContainText("varies “Players”");
});

test("a link or a fold's button picks the lead chart, in an embed too", async ({ page }) => {
  const lead = page.locator("#stage [data-chart]");
  await open(page, "duel/#chart=matrix&view=embed&v=1");
  await expect(lead).toHaveAttribute("data-chart", "matrix");
  await open(page, "duel/#chart=nothing&v=1");
  await expect(page.locator("#missing-chart")).toHaveText(/nothing.*graph, matrix/);
  const fold = page.locator('[data-chart-fold="matrix"]');
  await fold.locator("> summary").click();
  await expect.poll(async () => (await pixels(fold.locator(".chart-frame > canvas"))).coloured).toBeGreaterThan(300);
  await fold.locator('[data-tool="lead"]').click();
  await expect(lead).toHaveAttribute("data-chart", "matrix");
  await expect(lead).toBeInViewport();
  await expect(page).toHaveURL(/chart=matrix/);
});

test("a headline number has at most four digits, with the whole of it below", async ({ page }) => {
  await open(page, `game/#rules=${encodeURIComponent("d2*123456790")}&v=1`);
  const exact = page.locator('[data-figure="mean.1"] .exact');
  await expect(exact.locator(".figure-value")).toHaveText("185.2M");
  await expect(exact).toContainText("185,185,185");
  await page.locator('[data-switch="language"]').click();
  await expect(exact.locator(".figure-value")).toHaveText("1.852億");
});
