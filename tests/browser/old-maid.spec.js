import { axeViolations, expect, figure, open, pageReport, pixels, settled, test } from "../support/index.js";

const button = (page, name) => page.locator(".watch").getByRole("button", { name, exact: true });
const sentence = (page) => page.locator(".watch-sentence");

/** The cards that each seat still holds, in a fixed order. */
function hands(page) {
  const staying = '[data-fate="held"], [data-fate="drawn"]';
  return page
    .locator(".watch-seat")
    .evaluateAll(
      (seats, selector) =>
        seats.map((seat) => [...seat.querySelectorAll(selector)].map((card) => card.firstChild.textContent).sort()),
      staying,
    );
}

test("three players get the exact length over the simulated one", async ({ page }) => {
  await open(page, "old-maid/#players=3&v=1");
  const turns = await figure(page, "turns");
  expect(turns.value).toBeCloseTo(18.905998708, 8);
  expect(Math.abs(turns.estimate - turns.value)).toBeLessThan(0.08);
  expect((await pixels(page.locator("#stage .chart-frame > canvas").first())).coloured).toBeGreaterThan(2000);
});

test("the offered deep solution solves the standard game for four", async ({ page }) => {
  await open(page, "old-maid/#players=4&v=1");
  expect((await figure(page, "start-hand")).exact).toBe("34371/5300");
  expect((await figure(page, "turns")).value).toBeUndefined();
  await page.getByRole("link", { name: "Solve this game exactly" }).click();
  await expect(page).toHaveURL(/solve=deep/);
  await settled(page);
  expect(Math.abs((await figure(page, "turns")).value - 32.444)).toBeLessThan(0.04);
});

test("a deck written backwards is refused, and stays as typed", async ({ page }) => {
  await open(page, "old-maid/");
  const deck = page.locator('[name="deck"]');
  await deck.fill("13x4");
  await expect(page.locator("#refusal-deck")).toContainText("4x13");
  await expect(deck).toHaveValue("13x4");
  await deck.fill("２×１６");
  await expect.poll(async () => (await figure(page, "start-hand")).exact).toBe("283/44");
});

test("stepping shows the game of the report's tables, to its loser", async ({ page }) => {
  await open(page, "old-maid/#players=3&deck=4x4&trials=100&v=1");
  const { deal, game } = (await pageReport(page)).tables;
  const expected = deal.rows.map(([, , kept]) => kept.split(" ").filter(Boolean).sort());
  await button(page, "Deal").click();
  await expect(page.locator(".watch-seat .playing-card")).toHaveCount(17);
  await button(page, "Throw away the pairs").click();
  await expect(page.locator(".watch-pile")).toHaveText(`Thrown away: ${17 - expected.flat().length}`);
  expect(await hands(page)).toEqual(expected);

  expect(game.rows.length).toBeGreaterThan(1);
  for (const [turn, giver, taker, card] of game.rows) {
    for (const seat of [giver - 1, taker - 1]) {
      const others = expected[seat].filter((held) => held !== card);
      expected[seat] = expected[seat].includes(card) ? others : [...others, card].sort();
    }
    await button(page, "Step").click();
    const isLast = turn === game.rows.length;
    await expect(sentence(page)).toContainText(isLast ? `After ${turn} turns` : `Turn ${turn}: seat ${taker} draws`);
    expect(await hands(page)).toEqual(expected);
  }
  const loser = expected.findIndex((hand) => hand.length > 0) + 1;
  await expect(sentence(page)).toContainText(`seat ${loser} is left with the joker`);
  await button(page, "Back").click();
  await expect(sentence(page)).toContainText(`Turn ${game.rows.length - 1}:`);
});

test("the game plays by itself until paused, and another goes into the link", async ({ page }) => {
  await open(page, "old-maid/");
  await page.clock.install();
  const { estimate } = await figure(page, "turns");
  await button(page, "Deal").click();
  const firstDeal = await hands(page);
  await button(page, "Throw away the pairs").click();
  await button(page, "Play on").click();
  await page.clock.runFor(4600);
  await button(page, "Pause").click();
  const paused = await sentence(page).textContent();
  expect(paused).toMatch(/^Turn [3-9]:/);
  await page.clock.runFor(5000);
  await expect(sentence(page)).toHaveText(paused);

  await button(page, "New deal").click();
  await expect(page).toHaveURL(/game=2/);
  await expect(sentence(page)).toContainText("53 cards are dealt");
  expect(await hands(page)).not.toEqual(firstDeal);
  expect((await figure(page, "turns")).estimate).toBe(estimate);
});

test("hearts and diamonds are red, and the game keeps its place in another language", async ({ page }) => {
  await open(page, "old-maid/");
  await button(page, "Deal").click();
  const colours = (suits) =>
    page
      .locator(".watch-seat .playing-card", { hasText: suits })
      .evaluateAll((cards) => cards.map((card) => getComputedStyle(card).color));
  expect(await colours(/[♥♦]/)).toEqual(Array(26).fill("rgb(196, 22, 28)"));
  expect(await colours(/[♠♣]/)).toEqual(Array(26).fill("rgb(34, 38, 46)"));

  await page.locator('.watch input[type="range"]').fill("7");
  const held = await hands(page);
  await page.getByRole("button", { name: "日本語" }).click();
  await expect(sentence(page)).toContainText("5手目");
  expect(await hands(page)).toEqual(held);
});

test("a drawn card moves only for readers who want motion", async ({ page }) => {
  await open(page, "old-maid/");
  await button(page, "Deal").click();
  await page.locator('.watch input[type="range"]').fill("3");
  const moved = page.locator('.playing-card:is([data-fate="drawn"], [data-fate="paired"])').first();
  await expect(moved).toHaveCSS("animation-duration", "0.35s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(moved).toHaveCSS("animation-duration", "0s");
  expect(await axeViolations(page)).toEqual([]);
});
