import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./support/axe.ts";
import { button, drag, expectCount, pointOn } from "./support/gestures.ts";
import { showNode, showTab, startTrend } from "./support/trend.ts";

const charts = (page: Page) => page.locator(".chart-time-chart").getByRole("img");

/** The first and last time that each time chart shows. */
const shownSpans = (page: Page) =>
  charts(page).evaluateAll((all) =>
    all.map((chart) => /(\d{4}-.*) to (.*)$/.exec(chart.ariaLabel!)!.slice(1)),
  );

test("a click on a trade zooms the chart to it, and the trades sort and export", async () => {
  const page = await startTrend();
  await showNode(page, "rule");
  await showTab(page, "Trades");
  const table = page.getByRole("table", { name: "Trades" });
  const rows = table.locator("tbody tr");
  const datesOf = async (row: number) => (await rows.nth(row).innerText()).match(/\d{4}-\d\d-\d\d/g)!;

  const [earliest] = await datesOf(0);
  const heading = table.getByRole("columnheader", { name: "Entered" }).first().getByRole("button");
  await heading.click();
  await heading.click();
  await expect.poll(async () => (await datesOf(0))[0]).toMatch(/^2019/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export Trades, in-sample as CSV").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain(earliest);

  const [entry, exit] = await datesOf(9);
  await rows.nth(9).click();
  await button(page, "Reset zoom").waitFor();
  await expect.poll(async () => (await shownSpans(page)).length).toBeGreaterThan(0);
  const [[from, to]] = await shownSpans(page);
  expect([from, entry, exit, to]).toEqual([from, entry, exit, to].sort());
  expect(Date.parse(to) - Date.parse(from)).toBeLessThan(365 * 86_400_000);
  const [chart, panel] = await Promise.all(
    [charts(page).first(), page.locator(".results-body")].map((each) => each.boundingBox()),
  );
  expect(chart!.y).toBeGreaterThan(panel!.y);
  expect(chart!.y).toBeLessThan(panel!.y + panel!.height);
});

test("time charts share one cursor and one zoom, which pans and resets", async () => {
  const page = await startTrend();
  const chart = charts(page).first();
  await chart.scrollIntoViewIfNeeded();
  const whole = await shownSpans(page);
  expect(whole.length).toBeGreaterThan(1);

  await chart.hover();
  await expectCount(page.locator(".crosshair"), whole.length);
  await drag(page, await pointOn(chart, 0.4), await pointOn(chart, 0.6));
  await button(page, "Reset zoom").waitFor();
  const zoomed = await shownSpans(page);
  expect(zoomed[0][0] > whole[0][0] && zoomed[0][1] < whole[0][1]).toBe(true);
  expect(zoomed[1]).toEqual(zoomed[0]);

  await page.keyboard.down("Shift");
  await drag(page, await pointOn(chart, 0.6), await pointOn(chart, 0.3));
  await page.keyboard.up("Shift");
  await expect.poll(async () => (await shownSpans(page))[1][0] > zoomed[0][0]).toBe(true);
  await chart.dblclick();
  await expect.poll(() => shownSpans(page)).toEqual(whole);
});

test.each(["light", "dark"] as const)("every tab of every node is accessible in %s", async (colorScheme) => {
  const page = await startTrend({ colorScheme, viewport: { width: 1280, height: 720 } });
  for (const id of ["waves", "rule", "grid", "folds", "holdout"]) {
    await showNode(page, id);
    await page.locator(".results").getByRole("heading", { name: id, level: 2 }).waitFor();
    for (const name of await page.locator(".results").getByRole("tab").allInnerTexts()) {
      await showTab(page, name);
      expect(await page.locator(".results").getByRole("alert").allInnerTexts()).toEqual([]);
      await expectAccessible(page, ".results");
    }
  }
});
