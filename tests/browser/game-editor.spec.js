// Writing a game: typing, mistakes, and never losing a text.

import { expect, figure, open, settled, test } from "../support/index.js";

const COUPONS = `# Collect them all
slider kinds = 6 in 2..200
have = 0
bought = 0
while have < kinds:
    bought += 1
    if d(kinds) > have:
        have += 1
show bought`;

const editor = (page) => page.locator('[name="rules"]');
const mistake = (page) => page.locator("#refusal-rules");

async function write(page, rules) {
  await editor(page).fill(rules);
  await settled(page);
}

test("two throws typed on two lines share a chart", async ({ page }) => {
  await open(page, "game/#rules=d6&v=1");
  await editor(page).selectText();
  await page.keyboard.type("4d6kh3\n3d6");
  await settled(page);
  expect((await figure(page, "mean.1")).exact).toBe("15869/1296");
  expect((await figure(page, "mean.2")).exact).toBe("21/2");
  await expect(page.locator("#stage .legend")).toContainText(/4d6kh3.*3d6/);
  await expect(page.locator("#listing .dice")).toHaveText(["4d6kh3", "3d6"]);
});

test("blocks indent themselves, and undo goes back through it all", async ({ page }) => {
  await open(page, "game/#rules=d6&v=1");
  await editor(page).selectText();
  await page.keyboard.type("if d6 > 4:\nx = 1\nelse:\nx = 0\n");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("show x");
  const typed = "if d6 > 4:\n    x = 1\nelse:\n    x = 0\nshow x";
  await expect(editor(page)).toHaveValue(typed);
  await settled(page);
  expect((await figure(page, "mean.x")).exact).toBe("1/3");
  for (const key of ["ControlOrMeta+z", "ControlOrMeta+Shift+z"]) {
    for (let press = 0; press < 50; press++) await page.keyboard.press(key);
    await expect(editor(page)).toHaveValue(key.includes("Shift") ? typed : "d6");
  }
});

test("Tab indents at a line's start, and never traps the keyboard", async ({ page }) => {
  await open(page, "game/#rules=d6&v=1");
  await editor(page).fill("d6\n");
  await page.keyboard.press("Tab");
  await expect(editor(page)).toHaveValue("d6\n    ");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
  await editor(page).fill("d6");
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
});

test("a mistake is underlined, the chart stays, and its offer mends it", async ({ page }) => {
  await open(page, "game/#rules=3d6&v=1");
  await write(page, "合計 = 2d6\ntotal = 合計\nshow totl");
  await expect(page.locator("#listing mark")).toHaveText("totl");
  await expect(mistake(page)).toContainText("Line 3");
  await expect(editor(page)).toHaveAttribute("aria-invalid", "true");
  expect((await figure(page, "mean.1")).exact).toBe("21/2");
  await mistake(page).getByRole("button", { name: "total" }).click();
  await settled(page);
  await expect(editor(page)).toHaveValue("合計 = 2d6\ntotal = 合計\nshow total");
  await expect(page.locator("#listing mark")).toHaveCount(0);
  expect((await figure(page, "mean.total")).exact).toBe("7");
});

test("a fault in a play is marked on its line as typed, and that play can be watched", async ({ page }) => {
  await open(page, "game/");
  await write(page, "  ｘ = d6\n  y = 1 / (x - 6)\n  show y");
  await expect(mistake(page)).toContainText("Line 2");
  await expect(page.locator("#listing [data-mistake]")).toHaveText("  y = 1 / (x - 6)");
  await expect(page.locator(".play-lines")).toContainText("x = 6");
  await write(page, "d6");
  await expect(mistake(page)).toBeEmpty();
});

test("sliders follow the text, and typing keeps its place", async ({ page }) => {
  await open(page, "game/");
  await write(page, COUPONS);
  await expect(editor(page)).toBeFocused();
  await page.locator('[name="set.kinds"]').fill("2");
  await settled(page);
  expect((await figure(page, "mean.bought")).exact).toBe("3");
  await write(page, COUPONS.replace("200", "50").replace("have = 0", 'slider 色 = "赤" in ["赤", "青"]\nhave = 0'));
  await expect(page.locator("#main-fields .field-label")).toContainText(["kinds", "色"]);
  await expect(page.locator('[name="set.kinds"]')).toHaveValue("2");
  await page.locator('[name="set.色"]').selectOption("青");
  await expect(page).toHaveURL(/set\.kinds=2&set\.%E8%89%B2=%E9%9D%92/);
  await write(page, COUPONS.replace("= 6", "= 3"));
  await expect(page.locator('[name="set.kinds"]')).toHaveValue("3");
  await expect(page.locator('[name="set.色"]')).toHaveCount(0);
});

test("broken rules survive a reload, an example and Back", async ({ page }) => {
  const broken = `${COUPONS}\nwhile (`;
  await open(page, "game/");
  await editor(page).fill("d4");
  await editor(page).fill(broken);
  await page.reload();
  await settled(page);
  await expect(editor(page)).toHaveValue(broken);
  await page.locator("#all-presets > summary").click();
  await page.locator('[data-game="craps"] a:visible').click();
  await settled(page);
  await expect(editor(page)).toHaveValue(/point = 2d6/);
  await page.goBack();
  await expect(editor(page)).toHaveValue(broken);

  await open(page, "game/");
  await page.locator(".earlier").selectOption({ index: 1 });
  await expect(editor(page)).toHaveValue(broken);
});

test("an input method's half-converted text is no mistake", async ({ page }) => {
  await open(page, "game/#rules=d6&v=1");
  await editor(page).fill("回数 = d8\nshow ");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "かいすう", selectionStart: 4, selectionEnd: 4 });
  await expect(page.locator(".code")).toHaveAttribute("data-composing");
  await session.send("Input.insertText", { text: "回数" });
  await settled(page);
  await expect(editor(page)).toHaveValue("回数 = d8\nshow 回数");
  expect((await figure(page, "mean.回数")).exact).toBe("9/2");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("hidden signs are one tap away, and the text lies on its listing", async ({ page }) => {
    await open(page, "game/#rules=d6&v=1");
    await expect(editor(page)).toHaveAttribute("autocorrect", "off");
    await editor(page).fill(`# ${"長い題名と a long title ".repeat(5)}\n3d6`);
    for (const sign of [">", "="]) await page.locator(`.code-keys [value="${sign}"]`).tap();
    await page.keyboard.type("10");
    await settled(page);
    expect((await figure(page, "chance.1")).exact).toBe("5/8");
    expect(await editor(page).evaluate((area) => area.scrollHeight - area.clientHeight)).toBeLessThanOrEqual(1);
    await page.locator('[data-command="undo"]').tap();
    await expect(editor(page)).not.toHaveValue(/10$/);
  });
});
