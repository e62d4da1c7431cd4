import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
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

async function violationsOn(page: Page): Promise<string[]> {
  await settled(page);
  await page.mouse.move(0, 0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

test.each(["light", "dark"] as const)(
  "the main screens pass axe-core in %s at 1280 × 720",
  async (colorScheme) => {
    const { page } = await openFirstCircuit({ colorScheme, viewport: { width: 1280, height: 720 } });
    const check = async (screen: string) => expect.soft(await violationsOn(page), screen).toEqual([]);
    expect(await page.locator("html").getAttribute("data-theme")).toBe(colorScheme);
    await check("first launch");
    await button(page, "Skip").click();
    for (const id of ["data", "strategy", "optimizer", "forward-test"]) {
      await node(page, id).click();
      await check(id);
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
      await check(label);
      await page.keyboard.press("Escape");
      await expectCount(page.getByRole("dialog"), 0);
    }
    await commitAndReveal(page, "Trends last.");
    await check("stamp");
    await node(page, "strategy").click();
    await enter(page, "Long", "clsoe > 1");
    await expectStatus(page, "strategy", "Failed");
    await check("a failed node");
  },
);
