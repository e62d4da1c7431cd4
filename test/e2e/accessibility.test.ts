import type { Page } from "playwright-core";
import { expect, test, vi } from "vitest";
import { expectAccessible } from "./support/axe.ts";
import {
  button,
  command,
  commitAndReveal,
  enter,
  expectCount,
  expectStatus,
  node,
  openFirstCircuit,
  settled,
} from "./support/gestures.ts";

async function check(page: Page): Promise<void> {
  await settled(page);
  await page.mouse.move(0, 0);
  // Results fade in, and their contrast is low until they have.
  await vi.waitFor(() => expectAccessible(page), { timeout: 20_000 });
}

test.each(["light", "dark"] as const)(
  "the main screens pass axe-core in %s at 1280 × 720",
  async (colorScheme) => {
    const { page } = await openFirstCircuit({ colorScheme, viewport: { width: 1280, height: 720 } });
    expect(await page.locator("html").getAttribute("data-theme")).toBe(colorScheme);
    await check(page);
    await button(page, "Skip").click();
    for (const id of ["data", "strategy", "optimizer", "forward-test"]) {
      await node(page, id).click();
      await check(page);
    }
    for (const label of [
      "Home",
      "History of runs",
      "Add node",
      "Keyboard shortcuts",
      "Import prices",
      "Commit",
    ]) {
      await command(page, label);
      await page.getByRole("dialog").waitFor();
      await check(page);
      await page.keyboard.press("Escape");
      await expectCount(page.getByRole("dialog"), 0);
    }
    await commitAndReveal(page, "Trends last.");
    await check(page);
    await node(page, "strategy").click();
    await enter(page, "Long when", "clsoe > 1");
    await expectStatus(page, "strategy", "Failed");
    await check(page);
  },
);
