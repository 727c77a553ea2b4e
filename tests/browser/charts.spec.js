// Reading and comparing charts.

import { cliReport, expect, open, pageReport, pixels, settled, test } from "../support/index.js";

const CHART = "#stage .chart-frame > canvas";

test("values show on hover and by keyboard, and as a table", async ({ page }) => {
  await open(page, "coins/#trials=1000&v=1");
  const tooltip = page.locator("#stage .tooltip");
  await page.locator(CHART).hover();
  await expect(tooltip).toHaveText(/\d/);
  await page.mouse.move(0, 0);
  await expect(tooltip).toBeEmpty();
  await page.locator(CHART).press("End");
  await expect(tooltip.locator("strong")).toContainText("1,000");
  await page.locator("#stage-notes summary").click();
  await expect(page.locator("#stage-notes tbody tr").first()).toContainText("100");
});

test("a series can be switched off and on, and stays off in another theme and language", async ({ page }) => {
  await open(page, "coins/#trials=1000&v=1");
  const before = await pixels(page.locator(CHART));
  const entry = page.locator("#stage .legend button").first();
  await entry.click();
  await expect(entry).toHaveAttribute("aria-pressed", "false");
  expect(await pixels(page.locator(CHART))).not.toEqual(before);
  for (const name of ["theme", "language"]) await page.locator(`[data-switch="${name}"]`).click();
  await expect(entry).toHaveText(/[ァ-ン一-龠]/);
  await expect(entry).toHaveAttribute("aria-pressed", "false");
  await entry.click();
  await expect(entry).toHaveAttribute("aria-pressed", "true");
});

test("a pinned result stays beside the changed one, in the link too", async ({ page }) => {
  await open(page, "money/#faces=0.1,1,1,1,1,10&target=3000&v=1");
  const series = await page.locator("#stage .legend button").count();
  await page.locator("#compare > summary").click();
  await page.locator('[data-action="pin"]').click();
  await page.locator('[name="target"]').fill("7500");
  await expect(page).toHaveURL(/target=7500.*versus=.*target:3000/);
  await settled(page);
  const table = page.locator('[data-table="versus"]');
  await expect(table.locator("thead")).toHaveText(/7500.*3000/);
  await expect(table.locator("tbody")).toHaveText(/11\/36.*3\/4/);
  expect(await page.locator("#stage .legend button").count()).toBeGreaterThan(series);
  expect(await pageReport(page)).toEqual(cliReport(page.url()));

  await page.locator(".versus-row button").click();
  await expect(page).not.toHaveURL(/versus/);
  await expect(table).toHaveCount(0);
});

test("any number can be swept against any figure", async ({ page }) => {
  await open(page, "duel/#trials=1000&v=1");
  await page.locator("#compare > summary").click();
  await page.getByLabel("What to vary").selectOption("rolls");
  await page.locator('[name="sweep"]').fill("rolls:1..4");
  await settled(page);
  await page.locator('[name="plot"]').selectOption("draw.A.B");
  await expect(page).toHaveURL(/sweep=rolls:1\.\.4&plot=draw\.A\.B/);
  await settled(page);
  await expect(page.locator('[data-table="sweep"] tbody tr').nth(1)).toContainText("4/81");
  expect((await pixels(page.locator('[data-chart="sweep.draw.A.B"] canvas').first())).coloured).toBeGreaterThan(300);
  expect(await pageReport(page)).toEqual(cliReport(page.url()));

  await page.locator('[data-field="rolls"]').getByRole("button", { name: "End the sweep" }).click();
  await expect(page).not.toHaveURL(/sweep|plot/);
  await expect(page.locator(".swept")).toHaveCount(0);
});
