// The games that open duel, metagame and design, played by touch on a phone.

import { axeViolations, expect, open, settled, test } from "../support/index.js";

/** @import { Page } from "@playwright/test" */

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

/**
 * @param {Page} page
 * @param {number} number
 */
const move = (page, number) => page.locator(`.board [data-move="${number}"]`);
/** @param {Page} page */
const call = (page) => page.locator(".board-call");
/**
 * @param {Page} page
 * @param {string} name
 */
const tap = (page, name) => page.locator(".board").getByRole("button", { name, exact: true }).tap();

/**
 * Changes the question without loading the page again.
 * @param {Page} page
 * @param {string} fragment
 */
async function ask(page, fragment) {
  const before = await page.locator("main").getAttribute("data-link");
  await page.evaluate((hash) => (location.hash = hash), fragment);
  await expect(page.locator("main")).not.toHaveAttribute("data-link", before ?? "");
  await settled(page);
}

for (const name of ["duel", "metagame", "design"]) {
  test(`${name} opens on a game that fits a phone, with targets for a finger`, async ({ page }) => {
    await open(page, `${name}/`);
    for (const step of [0, 1]) {
      expect((await page.locator(".board").boundingBox())?.height).toBeLessThanOrEqual(360);
      const sides = await page.locator(".board button").evaluateAll((all) => all.flatMap((button) => [button.clientWidth, button.getBoundingClientRect().height]));
      expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
      if (step === 0) await move(page, 0).tap();
    }
    expect(await axeViolations(page)).toEqual([]);
  });
}

test("the duel answers a pick with the better die, and tells the odds only after some rounds", async ({ page }) => {
  await open(page, "duel/");
  await move(page, 0).tap();
  await expect(call(page)).toHaveText("Then I take C. Roll!");
  await tap(page, "Roll");
  await expect(call(page)).toHaveText(/^\d to \d: (you|I) win\.$/);
  await tap(page, "Roll 100×");
  await expect(call(page)).toContainText("you win 44.4%, and I 55.6%");
  const wins = await page.locator("[data-wins]").evaluateAll((sides) => sides.map((side) => Number(side.dataset.wins)));
  expect(wins[0] + wins[1]).toBe(101);
  await tap(page, "Pick again");
  await move(page, 2).tap();
  await expect(call(page)).toContainText("Then I take B.");
});

test("the duel's score outlasts a rename, a theme and a language, but not new rules", async ({ page }) => {
  await open(page, "duel/");
  await move(page, 0).tap();
  await tap(page, "Roll 100×");
  const scores = page.locator("[data-wins]");
  const wins = (await scores.first().getAttribute("data-wins")) ?? "";
  await page.locator('[data-switch="theme"]').tap();
  await page.locator('[data-switch="language"]').tap();
  await expect(scores.first()).toHaveText(`${wins}勝`);
  await ask(page, "die=Goblin:3,3,5,5,7,7&die=2,2,4,4,9,9&die=1,1,6,6,8,8&v=1");
  await expect(page.locator(".duel-side").first()).toContainText("Goblin");
  await expect(scores.first()).toHaveText(`${wins}勝`);
  await ask(page, "rolls=2&v=1");
  await expect(scores).toHaveCount(0);
});

test("the keyboard keeps its place from move to move", async ({ page }) => {
  await open(page, "duel/");
  await move(page, 1).press("Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  const wins = await page.locator("[data-wins]").evaluateAll((sides) => sides.map((side) => Number(side.dataset.wins)));
  expect(wins[0] + wins[1]).toBe(201);
});

test("a set with the crowd is scored, and the crowd moves", async ({ page }) => {
  await open(page, "metagame/");
  const shares = await page.locator(".crowd-share").allTextContents();
  await expect(page.locator(".board-task")).toContainText("set 11.");
  await move(page, 2).tap();
  await expect(page.locator(".board-task")).toContainText("set 12.");
  expect(await page.locator(".crowd-share").allTextContents()).not.toEqual(shares);
  await expect(call(page)).toContainText(`With C you won ${await page.locator("[data-won]").count()} and lost`);
  await move(page, 1).tap();
  await expect(call(page)).toContainText("In all:");
});

test("two taps swap two faces, and hints close the circle", async ({ page }) => {
  await open(page, "design/");
  const faces = page.locator(".bench-face");
  const before = await faces.allTextContents();
  await move(page, 0).tap();
  await expect(move(page, 0)).toHaveAttribute("aria-pressed", "true");
  await move(page, 17).tap();
  await expect(faces).toHaveText([before[17], ...before.slice(1, 17), before[0]]);
  const hint = page.getByRole("button", { name: "Make a move for me" });
  while (await hint.isEnabled()) await hint.tap();
  await expect(call(page)).toContainText("A circle! Its weakest link is 58.3%");
  await tap(page, "Start again");
  await expect(faces).toHaveText(before);
});
