// The money dice: its game, its editors, its map and its advice.

import { test, expect, open, settled, figure, pixels, pageReport, axeViolations } from "../support/index.js";

/** @import { Page } from "@playwright/test" */

/**
 * Waits until the address holds a setting, and its result is there.
 * @param {Page} page
 * @param {string} setting
 */
async function asked(page, setting) {
  await expect(page).toHaveURL((url) => url.hash.includes(`&${setting}&`));
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} name
 * @returns {Promise<string[]>}
 */
function tiles(page, name) {
  return page
    .locator(`[data-field="${name}"] .tile input`)
    .evaluateAll((inputs) => inputs.map((input) => /** @type {HTMLInputElement} */ (input).value));
}

test("it opens on the verdict and the two chances", async ({ page }) => {
  await open(page, "money/");
  expect((await figure(page, "reach.split")).exact).toBe("5/18");
  await expect(page.locator("main")).toContainText("Split the stakes");
  expect((await pixels(page.locator("main canvas").first())).coloured).toBeGreaterThan(500);
  expect(await axeViolations(page)).toEqual([]);
});

test("a throw pays what its faces say, and the tally survives another language", async ({ page }) => {
  await open(page, "money/");
  const split = page.locator('[data-plan="split"]');
  let beds = 0;
  for (let night = 1; night <= 8; night += 1) {
    await split.getByRole("button").click();
    const faces = await split.locator(".money-face").allTextContents();
    const pay = (purse, face, index) => (face === "bust" ? 0 : purse + Number(face.slice(1)) * [2000, 1000][index]);
    const purse = faces.reduce(pay, 0);
    beds += Number(purse >= 7500);
    await expect(split.locator(".money-purse")).toHaveText(`¥${purse.toLocaleString("en")}`);
    await expect(split.locator(".money-tally")).toHaveText(new RegExp(`^${beds} beds? in ${night} night`));
  }
  await expect(page.locator('[data-plan="joined"] .money-tally')).toHaveText("0 beds in 0 nights");
  await page.getByRole("button", { name: "日本語" }).click();
  await expect(split.locator(".money-tally")).toHaveText(`8晩のうち${beds}泊`);
  await expect(page.locator(".money-die")).toContainText("没収");
  await page.locator(".money-many").click();
  await expect(split.locator(".money-tally")).toContainText("108晩");
});

test("the Kansai preset says what its author found", async ({ page }) => {
  await open(page, "money/");
  await page.getByRole("link", { name: "Kansai: splitting cuts the variance" }).click();
  await expect(page.locator("#summary")).toContainText("Splitting cuts the variance by 44.4%");
  await expect(page.locator("#summary")).toContainText("The mean is ¥7,050 either way.");
});

test("a named die is one click away, and a face can be changed on its tile", async ({ page }) => {
  await open(page, "money/");
  const kansai = page.getByRole("button", { name: "Kansai", exact: true });
  await kansai.click();
  await asked(page, "faces=0.1,1,1,1,1,10");
  expect((await figure(page, "reach.split")).exact).toBe("11/36");
  await expect(kansai).toHaveAttribute("aria-pressed", "true");

  await page.getByLabel("Face 2", { exact: true }).fill("没収");
  await asked(page, "faces=0.1,bust,1,1,1,10");
  expect((await figure(page, "reach.split")).exact).toBe("5/18");
  await expect(kansai).toHaveAttribute("aria-pressed", "false");
  await expect(page.locator('[name="faces"]')).toHaveValue("0.1, bust, 1, 1, 1, 10");
});

test("stakes are added, changed and removed", async ({ page }) => {
  await open(page, "money/#stakes=500,500&v=1");
  await page.getByRole("button", { name: "Add a stake" }).click();
  await asked(page, "stakes=500,500,500");
  await page.getByLabel("Stake 1", { exact: true }).fill("1,500");
  await asked(page, "stakes=1500,500,500");
  await page.getByRole("button", { name: "Remove the last stake" }).click();
  await asked(page, "stakes=1500,500");
  expect(await tiles(page, "stakes")).toEqual(["1500", "500"]);
});

test("stakes in doubt keep their text, and either reading is one click away", async ({ page }) => {
  await open(page, "money/#stakes=1,500");
  await expect(page.locator("#refusal-stakes")).toContainText("ambiguous");
  await expect(page.locator('[name="stakes"]')).toHaveValue("1,500");
  await page.getByRole("button", { name: "1, 500" }).click();
  await asked(page, "stakes=1,500");
  expect(await tiles(page, "stakes")).toEqual(["1", "500"]);
});

test("picking a cell of the map sets savings and target", async ({ page }) => {
  await open(page, "money/");
  await page.locator('[data-chart-fold="map"] > summary').click();
  await page.locator('[data-chart-fold="map"] .chart-frame > canvas').first().click();
  await expect(page.locator('[name="savings"]')).not.toHaveValue("0");
  await settled(page);
  const { params } = await pageReport(page);
  await expect(page.locator('[name="savings"]')).toHaveValue(String(params.savings));
  await expect(page.locator('[name="target"]')).toHaveValue(String(params.target));
});

test("an interval that misses by luck says so", async ({ page }) => {
  await open(page, "money/#seed=7&v=1");
  await expect(page.locator('[data-figure="reach.split"]').first()).toContainText("near miss");
  await expect(page.locator('[data-figure="reach.joined"]').first()).not.toContainText("near miss");
});
