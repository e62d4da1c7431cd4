import { expect, onTestFinished, test } from "vitest";
import { startServer } from "./support/drivers.ts";
import {
  enter,
  expectCount,
  expectStatus,
  expectText,
  field,
  node,
  openFirstCircuit,
} from "./support/gestures.ts";

test("a lost connection shows, keeps the edits made meanwhile, and recovers", async ({ skip }) => {
  const { page, workspace } = await openFirstCircuit();
  if (!page.url().startsWith("http")) skip("The desktop app has no connection to lose.");
  const first = await startServer(["--workspace", workspace]);
  onTestFinished(first.stop);
  await page.goto(first.url);
  await expectStatus(page, "forward-test", "Sealed");
  const result = await node(page, "walk-forward").innerText();

  await first.stop();
  await expectText(page.getByRole("alert"), "No connection");
  await node(page, "walk-forward").click();
  await enter(page, "Folds", "3");
  await expectText(page.getByRole("banner"), "Not saved");
  await page.keyboard.press("ControlOrMeta+e");
  await expectText(page.locator(".toast"), "connection to Anchorfold is lost");

  const second = await startServer(["--workspace", workspace, "--port", new URL(first.url).port]);
  onTestFinished(second.stop);
  await page.goto(second.url);
  await expectCount(page.locator(".lost-connection"), 0);
  await expect.poll(() => node(page, "walk-forward").innerText()).not.toBe(result);
  await page.reload();
  await node(page, "walk-forward").click();
  expect(await field(page, "Folds").inputValue()).toBe("3");
});
