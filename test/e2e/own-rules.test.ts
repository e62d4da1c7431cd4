import { expect, test } from "vitest";
import {
  button,
  commitAndReveal,
  drag,
  enter,
  expectStatus,
  expectText,
  field,
  node,
  onCanvas,
  openFirstCircuit,
  settled,
  wire,
  wires,
} from "./support/gestures.ts";

test("a new rule with a stop is typed, mended from its hints and walked forward", async () => {
  const { page } = await openFirstCircuit();
  const trials = page.getByRole("button", { name: /\d trials?$/ });
  const [result, tried] = [await node(page, "walk-forward").innerText(), await trials.innerText()];
  await node(page, "strategy").click();
  await field(page, "Long when").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("close > 1 and emma(close, fast) > lag(highest(close, span))");
  await expectText(page.locator(".formula-fault"), "emma");
  expect(await trials.innerText(), "a half-typed rule is no trial").toBe(tried);
  await button(page, "Use ema").click();
  await button(page, "Add parameter span").click();
  await expectStatus(page, "strategy", "Done");
  expect(await field(page, "Long when").innerText()).toBe(
    "close > 1 and ema(close, fast) > lag(highest(close, span))",
  );
  await enter(page, "Long when", "close > lag(highest(close, span)) or close > ema(close, 100)");

  await field(page, "Stop").click();
  await page.keyboard.type("2 * at");
  await page.getByRole("option", { name: /^atr/ }).click();
  await expectText(page.locator(".signature"), "Average true range");
  await page.keyboard.type("14) / close");
  // Clicking another node applies it, as Enter does.
  await node(page, "optimizer").click();
  await field(page, "Range of span").waitFor();
  expect(await page.getByLabel(/^Range of/).count(), "the old rule's parameters went with it").toBe(1);
  await field(page, "Range of span").fill("10 to 60 step 10");
  await expectText(page.locator(".range-count"), "6 candidates");
  await button(page, "Search").click();
  await expectStatus(page, "walk-forward", "Done");
  expect(await node(page, "walk-forward").innerText()).not.toBe(result);

  await node(page, "strategy").click();
  expect(await field(page, "Stop").innerText()).toBe("2 * atr(14) / close");
  await page.getByRole("tab", { name: "Trades" }).click();
  await expectText(page.getByRole("tabpanel"), /\bstop\b/);
});

test("a regime over two strategies goes through to a reveal", async () => {
  const { page } = await openFirstCircuit();
  for (const id of ["optimizer", "walk-forward"]) {
    await node(page, id).click();
    await page.keyboard.press("Delete");
  }
  await drag(page, button(page, "Add Regime"), await onCanvas(page, 0.6, 0.4));
  await node(page, "strategy").click();
  await page.keyboard.press("ControlOrMeta+d");
  await page.getByLabel("Preset").selectOption("RSI dip");
  await wire(page, "strategy", "regime");
  await wire(page, "strategy-2", "regime");
  await wire(page, "regime", "forward-test");

  await node(page, "regime").click();
  await button(page, "Add route").click();
  await enter(page, "Condition of route 1", "close > sma(close, 200)");
  await field(page, "Otherwise").selectOption("strategy-2");
  await node(page, "strategy-2").click();
  await page.getByLabel("Node name").fill("dip");
  await page.keyboard.press("Enter");
  await expectStatus(page, "regime", "Done");
  expect(await wires(page)).toContain("dip>regime");
  await expectText(page.getByRole("banner"), "regime-routed");
  await settled(page);

  expect(await commitAndReveal(page, "Trends above the average, dips below.")).toContain("regime-routed");
});
