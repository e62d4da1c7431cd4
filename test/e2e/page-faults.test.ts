// Every end-to-end test relies on these failing it.
import { expect, test } from "vitest";
import { startApp } from "./support/app.ts";

test("the policy stops an inline script, and the test hears of it", async () => {
  const app = await startApp();
  await app.page.evaluate(async () => {
    const refused = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
    document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
    await refused;
  });
  expect(await app.page.title()).not.toBe("ran");
  await expect(app.stop()).rejects.toThrow(/policy violations/);
});

test("an uncaught error in the page fails the test", async () => {
  const app = await startApp();
  const heard = app.page.waitForEvent("pageerror");
  await app.page.evaluate(() => reportError(new Error("on purpose")));
  await heard;
  await expect(app.stop()).rejects.toThrow(/uncaught errors/);
});
