// The guard watches every other test, so it must be seen to notice things.

import { expect, open, test } from "../support/index.js";

test("the guard notices errors, policy violations and other origins", async ({ page, site, guard }) => {
  await open(page, "");
  await page.evaluate(() => {
    setTimeout(() => {
      throw new Error("thrown");
    });
    document.head.append(Object.assign(document.createElement("style"), { textContent: "a{}" }));
  });
  await expect.poll(() => guard.problems()).toContain("uncaught: thrown");
  await expect.poll(() => guard.problems().join()).toContain("policy style-src");

  const sameServerOtherOrigin = site.url.replace("127.0.0.1", "localhost");
  await page.goto(sameServerOtherOrigin);
  expect(guard.problems()).toContain(`request: ${sameServerOtherOrigin}`);
  guard.allow(/./);
});
