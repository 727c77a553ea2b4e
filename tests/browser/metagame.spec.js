// The crowd's page, and its editor for a mix of strategies.

import { axeViolations, cliReport, expect, figure, open, pageReport, pixels, settled, test } from "../support/index.js";

/** @import { Page } from "@playwright/test" */

/** @param {Page} page */
function editor(page) {
  return {
    menu: page.locator(".mix select"),
    spelling: page.locator('[name="strategy"]'),
    slider: (/** @type {string} */ name) => page.locator(`[data-strategy="${name}"] input`),
    share: (/** @type {string} */ name) => page.locator(`[data-strategy="${name}"] .mix-share`),
  };
}

test("it opens on the crowd's lines and its limit", async ({ page }) => {
  await open(page, "metagame/");
  expect((await figure(page, "usage.A.limit")).value).toBeCloseTo(0.246044, 6);
  expect((await figure(page, "nash.B.low")).exact).toBe("1/7");
  expect((await pixels(page.locator("main canvas").first())).coloured).toBeGreaterThan(2000);
});

test("fixed points and eigenvalues are the command line's to the last bit", async ({ page }) => {
  const grime = "die=4,4,4,4,4,9&die=2,2,2,7,7,7&die=0,5,5,5,5,5&die=3,3,3,3,8,8&die=1,1,6,6,6,6";
  for (const fragment of [`${grime}&strategy=logit:2,win-per-loss:1&players=31&rolls=2`, "strategy=replicator&smoothing=0"]) {
    await open(page, `metagame/#${fragment}&v=1`);
    expect(await pageReport(page)).toEqual(await cliReport(`metagame/#${fragment}&v=1`));
  }
});

test("the menu picks a strategy and says what it does", async ({ page }) => {
  await open(page, "metagame/");
  const { menu, spelling } = editor(page);
  await menu.selectOption({ label: "Avoid draws" });
  await expect(spelling).toHaveValue("avoid-draw");
  await expect(page.locator(".mix-hint")).toContainText("to draw");
  await expect(page).toHaveURL(/strategy=avoid-draw&/);
  await settled(page);
  expect((await figure(page, "stability")).value).toBeCloseTo(0.9647, 4);
  await expect(page.locator('[name="sharpness"]')).toBeHidden();
  await menu.selectOption("logit");
  await expect(page.locator('[name="sharpness"]')).toBeVisible();
});

test("sliders mix strategies, and Back undoes it", async ({ page }) => {
  await open(page, "metagame/#strategy=avoid-draw&v=1");
  const { menu, spelling, slider, share } = editor(page);
  await menu.selectOption("mix");
  await expect(spelling).toHaveValue("random:50, avoid-draw:50");
  await slider("win").fill("100");
  await expect(share("random")).toHaveText("25%");
  await expect(page).toHaveURL(/strategy=random:50,avoid-draw:50,win:100&/);
  await settled(page);
  expect(await axeViolations(page)).toEqual([]);
  for (const name of ["random", "win", "avoid-draw"]) await slider(name).fill("0");
  await expect(page.locator("#refusal-strategy")).toContainText("Every share is zero");
  await page.goBack();
  await expect(page.locator("#refusal-strategy")).toBeEmpty();
  await expect(slider("avoid-draw")).toHaveValue("50");
});

test("a typed mix moves the sliders, and a misspelt name is kept and corrected in a click", async ({ page }) => {
  await open(page, "metagame/");
  const { menu, spelling, slider } = editor(page);
  await spelling.fill("Win 25%, avoid_loss 75%");
  await expect(menu).toHaveValue("mix");
  await expect(slider("avoid-loss")).toHaveValue("75");
  await spelling.fill("avoid-drwa");
  await page.locator("#refusal-strategy").getByRole("button", { name: "avoid-draw" }).waitFor();
  await expect(spelling).toHaveValue("avoid-drwa");
  await page.locator("#refusal-strategy").getByRole("button", { name: "avoid-draw" }).click();
  await expect(menu).toHaveValue("avoid-draw");
  await expect(slider("win")).toBeHidden();
});

test("one click takes the same dice to the duel", async ({ page }) => {
  await open(page, "metagame/#die=1,4,4,4,4,4&die=3,3,3,3,3,6&die=2,2,2,5,5,5&rolls=2&v=1");
  await page.getByRole("link", { name: "See these dice duel" }).click();
  await page.waitForURL(/duel\/#/);
  await settled(page);
  expect((await figure(page, "win.A.B")).exact).toBe("625/1296");
});
