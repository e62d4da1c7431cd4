import { expect, test } from "vitest";
import {
  button,
  drag,
  enter,
  expectCount,
  expectStatus,
  expectText,
  field,
  node,
  openFirstCircuit,
  pointOn,
} from "./support/gestures.ts";
import { ANCHOR, sealedBars, showNode, showTab, startTrend } from "./support/trend.ts";

test("the tutorial's rule is searched over its own parameter alone, and a trade's fills stay in sight", async () => {
  const { page } = await openFirstCircuit();
  await node(page, "strategy").click();
  await enter(page, "Long when", "close > lag(highest(high, entry), 1)");
  await button(page, "Add parameter entry").click();
  await page.getByText("taken out of the search: fast, slow").waitFor();
  await enter(page, "entry", "55");
  await enter(page, "Exit long when", "close < lag(lowest(low, 20), 1)");
  await enter(page, "Stop", "2 * atr(14) / close");
  await expectStatus(page, "walk-forward", "Done");

  await showTab(page, "Trades");
  const trade = page.getByRole("table", { name: "Trades" }).locator("tbody tr").first();
  const cells = await trade.getByRole("cell").allInnerTexts();
  await trade.click();
  await page.locator(".picked-row").waitFor();
  for (const cell of cells) expect(await page.locator(".picked-row").innerText()).toContain(cell);
  const below = await trade.locator("+ tr").getByRole("cell").allInnerTexts();
  await button(page, "Row below").click();
  await expectText(page.locator(".picked-row"), `Entered ${below[2]}`);

  await node(page, "optimizer").click();
  await enter(page, "Range of entry", "20 to 120 step 10");
  await expectText(page.locator(".range-count"), /^11 candidates/);

  await node(page, "strategy").click();
  await enter(page, "Name of parameter 1", "channel");
  await expectText(field(page, "Long when"), "highest(high, channel)");
  await node(page, "optimizer").click();
  expect(await field(page, "Range of channel").inputValue()).toBe("20 to 120 step 10");
  await expectStatus(page, "walk-forward", "Done");
});

test("too many folds offers both ways out", async () => {
  const page = await startTrend();
  await showNode(page, "folds");
  await enter(page, "Folds", "9");
  await expectText(page.locator(".results"), "raise “Fold cap” to 9");
  await button(page, "Use 7 folds").click();
  await page.getByRole("img", { name: /^7 folds/ }).waitFor();
  await enter(page, "Folds", "9");
  await button(page, "Raise the cap to 9").click();
  await expect.poll(() => page.getByRole("img", { name: /^9 folds/ }).count()).toBe(1);
});

test("a rewound anchor goes back where a refused drag began, and to the seal in one click", async () => {
  const page = await startTrend();
  const [handle, track] = [page.getByRole("slider", { name: /^Anchor/ }), page.locator(".timeline-track")];
  const anchor = () => page.locator("#anchor-date").inputValue();
  await handle.press("PageDown");
  await sealedBars(page, 731).waitFor();
  await drag(page, handle, await pointOn(track, 0.95));
  await button(page, "Keep it sealed").click();
  await expect.poll(anchor).toBe("2019-01-01");
  await button(page, "Back to the seal").click();
  await expect.poll(anchor).toBe(ANCHOR);
  await expectText(page.getByRole("banner"), "Holdout clean");
  await expectCount(button(page, "Back to the seal"), 0);
});
