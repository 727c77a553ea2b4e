// Editing a question: sliders, typing, mistakes and the history.

import { expect, figure, open, settled, test } from "../support/index.js";

/** @import { Page } from "@playwright/test" */

const COINS = "coins/#start=0&debt=unlimited&trials=10000&v=1";

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
const box = (page, name) => page.locator(`[name="${name}"]`);

/** @type {(page: Page) => Promise<string>} */
const picture = (page) =>
  page.locator("#stage .chart-frame > canvas").evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());

test("a drag redraws as it goes and makes one history entry", async ({ page }) => {
  await open(page, COINS);
  const [before, entries] = [await picture(page), await page.evaluate(() => history.length)];
  const track = await page.locator('[data-slider="players"]').boundingBox();
  if (!track) throw new Error("The slider is not on the page.");
  const y = track.y + track.height / 2;
  await page.mouse.move(track.x + 5, y);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width / 2, y, { steps: 25 });
  await settled(page);
  expect(await picture(page)).not.toBe(before);
  await page.mouse.up();
  const players = await box(page, "players").inputValue();
  expect(players).not.toBe("6");
  await expect(page).toHaveURL(new RegExp(`players=${players}&`));
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);

  await page.goBack();
  await expect(box(page, "players")).toHaveValue("6");
  await settled(page);
  expect(await picture(page)).toBe(before);
  expect((await figure(page, "variance")).exact).toBe("25000/9");
  await page.goForward();
  await expect(box(page, "players")).toHaveValue(players);
});

test("the debt slider goes from unlimited to a number and back", async ({ page }) => {
  await open(page, COINS);
  await page.locator('[data-slider="debt"]').press("ArrowLeft");
  await expect(page).toHaveURL(/debt=200&/);
  await page.locator('[data-slider="debt"]').press("End");
  await expect(page).toHaveURL(/debt=unlimited&/);
  await page.locator('[data-switch="language"]').click();
  await page.locator('[data-slider="debt"]').press("Home");
  await page.locator('[data-slider="debt"]').press("End");
  await expect(box(page, "debt")).toHaveValue("無制限");
});

test("numbers are read as people type them, and are not rewritten", async ({ page }) => {
  await open(page, COINS);
  for (const [typed, meant] of [["1.5万", 15000], ["１，０００回", 1000], ["2k", 2000], [" 1e4 ", 10000], ["3 000", 3000]]) {
    await box(page, "trials").fill(String(typed));
    await expect(page).toHaveURL(new RegExp(`trials=${meant}&`));
    await expect(box(page, "trials")).toHaveValue(String(typed));
  }
});

test("a bad value is explained at its field, and the last chart stays as stale", async ({ page }) => {
  await open(page, COINS);
  const before = await picture(page);
  await box(page, "players").fill("2.5");
  await expect(page.locator("#refusal-players")).toHaveText(/Players.*2\.5.*whole number.*2 to 10,000/);
  await expect(box(page, "players")).toHaveValue("2.5");
  await expect(box(page, "players")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".stale-mark")).toBeVisible();
  expect(await picture(page)).toBe(before);

  await page.locator('[data-switch="language"]').click();
  await expect(page.locator("#refusal-players")).toContainText("整数ではありません");
  await expect(box(page, "players")).toHaveValue("2.5");

  await box(page, "players").fill("3");
  await expect(page.locator(".stale-mark")).toBeHidden();
  await expect(page.locator("#refusal-players")).toBeEmpty();
});

test("an ambiguous number offers its readings", async ({ page }) => {
  await open(page, COINS);
  await box(page, "trials").fill("1.000");
  await page.locator("#refusal-trials").getByRole("button", { name: "1000", exact: true }).click();
  await expect(box(page, "trials")).toHaveValue("1000");
  await expect(page).toHaveURL(/trials=1000&/);
});

test("an emptied or half-converted field is no mistake yet", async ({ page }) => {
  await open(page, COINS);
  await box(page, "players").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await settled(page);
  await expect(page.locator("#refusal-players")).toBeEmpty();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "８にん", selectionStart: 3, selectionEnd: 3 });
  await settled(page);
  await expect(page.locator("#refusal-players")).toBeEmpty();
  await session.send("Input.insertText", { text: "８人" });
  await expect(page).toHaveURL(/players=8&/);
  await expect(box(page, "players")).toHaveValue("８人");
});

test("a bad link keeps its values in the form and its address", async ({ page }) => {
  await open(page, "coins/#players=abc&runs=0&start=5&v=1");
  await expect(box(page, "players")).toHaveValue("abc");
  await expect(box(page, "start")).toHaveValue("5");
  await expect(page.locator("#refusal-players")).toContainText("not a number");
  await expect(page.locator("#refusal-runs")).toBeVisible();
  await expect(page).toHaveURL(/players=abc/);
});

test("the page says what is odd about a link", async ({ page }) => {
  /** @type {[string, RegExp][]} */
  const links = [
    ["duel/#seed=7&rolls=2", /typed by hand or cut short/],
    ["duel/?utm_source=x#rolls=2&v=1&fbclid=abc", /Ignored.*fbclid/],
    ["duel/#rolls=2&v=2", /version 2, which is newer/],
    ["duel/#die=%E8%B5", /cut short/],
  ];
  for (const [link, notice] of links) {
    await open(page, link);
    await expect(page.locator("#notices")).toHaveText(notice);
  }
  await page.getByRole("link", { name: "Start from the defaults" }).click();
  await settled(page);
  expect((await figure(page, "win.A.B")).exact).toBe("5/9");
  await expect(page.locator("#notices")).toBeEmpty();
});

test("the largest seed survives, and a new one changes only the estimate", async ({ page }) => {
  await open(page, "duel/#seed=18446744073709551615&v=1");
  await expect(page).toHaveURL(/seed=18446744073709551615&/);
  const before = await figure(page, "win.A.B");
  await page.locator('[data-action="new-seed"]').click();
  await settled(page);
  const after = await figure(page, "win.A.B");
  await expect(page).toHaveURL(new RegExp(`seed=${await box(page, "seed").inputValue()}&`));
  await expect(page).not.toHaveURL(/18446744073709551615/);
  expect(after.exact).toBe(before.exact);
});

test("the reader's language is remembered, and is no part of the link", async ({ page }) => {
  await open(page, COINS);
  const link = page.url();
  await page.locator('[data-switch="language"]').click();
  await expect(page.locator("#summary")).toHaveText(/[ぁ-ん]/);
  expect(page.url()).toBe(link);
  await open(page, "money/");
  await expect(page.locator("#summary")).toHaveText(/[ぁ-ん]/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 680 }, deviceScaleFactor: 3, hasTouch: true });

  test("the chart stays in view at every slider, as sharp as the screen", async ({ page }) => {
    await open(page, COINS);
    const chart = page.locator("#stage .chart-frame > canvas");
    for (const slider of await page.locator("#main-fields [data-slider]:visible").all()) {
      await slider.evaluate((element) => element.scrollIntoView({ block: "end" }));
      await expect(chart).toBeInViewport({ ratio: 0.99 });
    }
    const density = () => chart.evaluate((/** @type {HTMLCanvasElement} */ it) => it.width / it.clientWidth);
    expect(await density()).toBeCloseTo(3, 1);
    await page.setViewportSize({ width: 680, height: 360 });
    await expect.poll(density).toBeCloseTo(3, 1);
  });
});

test("a link that is bad on arrival speaks of no earlier result", async ({ page }) => {
  await open(page, "coins/#players=abc&v=1");
  await expect(page.locator(".bad-link-mark")).toBeVisible();
  await expect(page.locator(".stale-mark")).toBeHidden();
  await expect(page.locator('[data-slider="players"]')).toHaveAttribute("aria-valuetext", "6");
  await expect(page.locator('[name="saving"]')).toBeHidden();
  await page.locator('[name="players"]').fill("3");
  await expect(page.locator("#summary")).toContainText("richest");
  await expect(page.locator(".bad-link-mark")).toBeHidden();
});
