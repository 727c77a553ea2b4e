import { axeViolations, expect, figure, open, pixels, settled, test } from "../support/index.js";

test("four players at 10% get 2x15, how to make it, and a link to play it", async ({ page }) => {
  await open(page, "deck/#players=4&tolerance=0.1&v=1");
  expect((await figure(page, "cards")).exact).toBe("31");
  await expect(page.locator("#summary")).toContainText("2x15");
  await expect(page.locator("#summary")).toContainText("take A to 7 in every suit, 8 in black and a joker");
  expect((await pixels(page.locator("#stage .chart-frame > canvas").first())).coloured).toBeGreaterThan(500);

  await page.getByRole("link", { name: "Try 2x15 in Old Maid" }).click();
  await expect(page).toHaveURL(/old-maid\/#.*deck=2x15/);
  await settled(page);
  expect(Math.abs((await figure(page, "turns")).estimate - 32.5)).toBeLessThan(0.15);
});

test("a range of players, typed on a Japanese keyboard, is searched as one", async ({ page }) => {
  await open(page, "deck/#tolerance=0.2&trials=10000&v=1");
  await page.locator('[name="players"]').fill("３〜７人");
  await expect(page).toHaveURL(/players=3\.\.7/);
  await settled(page);
  await expect(page.locator("#summary")).toContainText("33 cards will do: 2x16");
});

test("the smaller deck's size waits for a deal, and its recipe is a pack with the rest in outline", async ({ page }) => {
  await open(page, "deck/");
  const cards = Number((await figure(page, "cards")).exact);
  const smaller = page.locator(".deck-side").last();
  await expect(smaller).toContainText("Smaller deck: ? cards");
  await page.getByRole("button", { name: "Deal both" }).click();
  await expect(smaller).toContainText(`Smaller deck: ${cards} cards`);
  const [kept, dealt] = await Promise.all(['[data-fate="held"]', ".playing-card"].map((s) => smaller.locator(s).count()));
  await expect(smaller).toContainText(`You keep ${kept} of ${dealt}`);

  await page.getByRole("button", { name: "How to make it" }).click();
  await expect(page.locator('.deck-pack [data-copies="1"]')).toHaveCount(cards - 1);
  await expect(page.locator('.deck-pack [data-copies="0"]')).toHaveCount(53 - cards);
  expect(await axeViolations(page)).toEqual([]);
});
