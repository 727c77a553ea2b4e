import { test, expect, open, settled, figure } from "../support/index.js";

/** @import { Page } from "@playwright/test" */

/** @param {Page} page */
const faces = (page) => page.locator('input[name="die"]');

/**
 * @param {Page} page
 * @param {string} key
 * @param {string} fraction
 */
async function expectExact(page, key, fraction) {
  await expect(page.locator(`[data-figure="${key}"]`).first()).toHaveAttribute("data-exact", fraction);
}

test("dice can be changed, renamed, added and removed", async ({ page }) => {
  await open(page, "duel/");
  await expect(page.locator(".dice-row").first().locator(".die-face")).toHaveText([..."335577"]);
  await page.getByRole("button", { name: "Remove die C" }).click();
  await faces(page).nth(0).fill("２ｄ６");
  await faces(page).nth(1).fill("d12");
  await expectExact(page, "win.A.B", "1/2");
  await expect(faces(page).nth(0)).toHaveValue("２ｄ６");
  await page.getByLabel("Name of die A").fill("<b>Sword</b>");
  await expect(page.locator('.board [data-move="0"]')).toContainText("<b>Sword</b>");
  await page.getByRole("button", { name: "Add a die" }).click();
  await expectExact(page, "win.B.C", "17/24");
  await expect(page).toHaveURL(/:2d6&die=d12&die=1,2,3,4,5,6&/);
});

test("a bad die is refused by its letter and stays as typed", async ({ page }) => {
  await open(page, "duel/");
  await faces(page).nth(1).fill("2, x, 9");
  await expect(page.locator("#refusal-die")).toContainText("Die B: “x” is not a number.");
  await expect(faces(page).nth(1)).toHaveValue("2, x, 9");
});

test("a designed cycle opens as a duel with the same odds", async ({ page }) => {
  await open(page, "design/#dice=4");
  await expectExact(page, "weakest", "2/3");
  await page.getByRole("link", { name: "Open these dice in a duel" }).click();
  await page.waitForURL(/\/duel\//);
  await settled(page);
  await expect(faces(page)).toHaveCount(4);
  expect((await figure(page, "win.D.A")).value).toBeGreaterThanOrEqual(2 / 3);
});
