import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";

/** Runs axe-core over what is on screen now. */
export async function expectAccessible(page: Page, selector = "html"): Promise<void> {
  // Results that are out of date are faded on purpose.
  await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
  // Evaluated by the driver, since the page's policy allows no added script.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(selector)})`);
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
  );
  expect(faults).toEqual([]);
}
