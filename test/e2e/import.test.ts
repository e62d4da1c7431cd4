import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { DAY } from "#engine/market/time";
import type { AppOptions } from "./support/app.ts";
import { expectAccessible } from "./support/axe.ts";
import {
  button,
  commitAndReveal,
  expectCount,
  expectText,
  newCircuit,
  openFirstCircuit,
  settled,
} from "./support/gestures.ts";
import { ANCHOR, madeUpBars, sealedBars, showNode, showTab, startTrend } from "./support/trend.ts";

async function openImport(options?: AppOptions) {
  const { page } = await openFirstCircuit(options);
  await newCircuit(page);
  await button(page.locator(".results"), "Import prices…").click();
  return { page, dialog: page.getByRole("dialog") };
}

async function openDownload(answer: RequestListener) {
  const exchange = createServer(answer);
  await once(exchange.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void exchange.close());
  const env = { ANCHORFOLD_BINANCE_URL: `http://127.0.0.1:${(exchange.address() as AddressInfo).port}` };
  const opened = await openImport({ env });
  await button(opened.dialog, "Download from Binance…").click();
  return opened;
}

const choose = (page: Page, name: string, lines: string[]) =>
  page
    .getByLabel("Price files")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(lines.join("\n")) });

test("a file that cannot be read alone is corrected in the dialog", async () => {
  const { page, dialog } = await openImport();
  await expectAccessible(page);
  const rows = [1, 2, 3, 4].map((day) => `0${day}/02/2020,${day}.5,71${day - 1}.5`);
  await choose(page, "short.csv", ["Date,Close,Mid", ...rows]);
  await expectText(dialog.getByRole("alert"), /day.*month/i);
  expect(await button(dialog, "Seal and import").isDisabled()).toBe(true);
  await expectAccessible(page);

  await dialog.getByLabel("Date order").selectOption("day-first");
  await expectText(dialog, "2020-02-01 to 2020-02-04");
  await dialog.getByLabel("Role of Close").selectOption("ignore");
  await dialog.getByLabel("Role of Mid").selectOption("close");
  await dialog.getByLabel("Anchor", { exact: true }).fill("2020-02-04");
  await button(dialog, "Preview the first visible rows").click();
  await expectText(dialog.getByRole("table", { name: "First visible rows" }), /2020-02-03\s+712.5$/);
  await button(dialog, "Seal and import").click();
  await expectText(page.locator(".results"), "712.5");
});

test("a newest-first file never shows a holdout price, and a copy of it inherits the seal", async () => {
  const { page, dialog } = await openImport();
  const bars = madeUpBars().map(({ date, close }) => `${date},${date < ANCHOR ? close : "777.125"}`);
  const lines = ["Date,Close", ...bars.reverse()];
  const expectNoHoldout = async () => expect(await page.content()).not.toContain("777.1");

  await choose(page, "newest-first.csv", lines);
  await expectText(dialog, "2,192 bars, 2015-01-01 to 2020-12-31");
  expect(await dialog.innerText()).not.toContain(madeUpBars()[1].close);
  await expectNoHoldout();
  await dialog.getByLabel("Anchor", { exact: true }).fill(ANCHOR);
  await button(dialog, "Preview the first visible rows").click();
  await expectText(dialog.getByRole("table", { name: "First visible rows" }), /2015-01-01\s+100/);
  await expectNoHoldout();
  await expectAccessible(page);

  await button(dialog, "Seal and import").click();
  await sealedBars(page, 366).waitFor();
  await page.locator(".results .chart").first().waitFor();
  for (const name of await page.locator(".results").getByRole("tab").allInnerTexts()) {
    await showTab(page, name);
    await expectNoHoldout();
  }

  await newCircuit(page);
  await button(page.locator(".results"), "Import prices…").click();
  await choose(page, "renamed.csv", lines);
  await expectText(dialog, `its seal is at ${ANCHOR}`);
  await button(dialog, "Back").click();
  await button(dialog, "Library and samples…").click();
  await button(dialog, "Use newest-first").waitFor();
  await expectAccessible(page);
  await button(dialog, "Use newest-first").click();
  await sealedBars(page, 366).waitFor();
});

test("newer bars of a revealed market start paper trading, and leave the stamp as it was", async () => {
  const { page } = await openFirstCircuit();
  const lines = madeUpBars().map(({ date, close }) => `${date},${close}`);
  async function importUpTo(bars: number, name: string) {
    await page.keyboard.press("ControlOrMeta+i");
    await choose(page, name, ["Date,Close", ...lines.slice(0, bars)]);
    await button(page, "Seal and import").click();
    await expectCount(page.getByRole("dialog"), 0);
  }
  await importUpTo(2000, "waves.csv");
  await sealedBars(page, 400).waitFor();
  await settled(page);
  const stamp = await commitAndReveal(page, "Waves persist.");

  await importUpTo(2192, "waves-later.csv");
  await sealedBars(page, 592).waitFor();
  await showNode(page, "forward-test");
  expect(await page.getByRole("article", { name: "Stamp" }).innerText()).toBe(stamp);
  await showTab(page, "Paper trading");
  await expectText(page.locator(".results"), "192 bars since the stamp");
});

test("candles download from a stand-in for the exchange", async () => {
  const candles = madeUpBars()
    .slice(0, 500)
    .map(({ date, close }) => [
      Date.parse(date),
      close,
      close,
      close,
      close,
      "1",
      Date.parse(date) + DAY - 1,
    ]);
  const { page, dialog } = await openDownload((request, response) => {
    const known = request.url?.includes("symbol=WAVEUSDT");
    response.writeHead(known ? 200 : 400).end(JSON.stringify(known ? candles : { code: -1121, msg: "" }));
  });
  await expectText(dialog, "terms apply");
  await button(dialog, "Download").click();
  await expectText(dialog.getByRole("alert"), "no such symbol");
  await expectAccessible(page);
  await dialog.getByLabel("Symbol").fill("waveusdt");
  await button(dialog, "Download").click();
  await button(dialog, "Seal and import").click();
  await sealedBars(page, 100).waitFor();
  expect(await page.locator(".timeline").innerText()).toContain("WAVEUSDT");
});

test("cancelling a download hangs up on the exchange", async () => {
  const calls: string[] = [];
  const { dialog } = await openDownload((_, response) => {
    calls.push("asked");
    response.on("close", () => calls.push("hung up"));
  });
  await button(dialog, "Download").click();
  await expect.poll(() => calls).toEqual(["asked"]);
  await button(dialog, "Cancel").click();
  await expect.poll(() => calls).toEqual(["asked", "hung up"]);
});

test("a market that joins another takes the circuit's anchor, and spends none of its holdout", async () => {
  const page = await startTrend();
  const dialog = page.getByRole("dialog");
  const later = madeUpBars().map(
    ({ date }, day) => `${Number(date.slice(0, 4)) + 4}${date.slice(4)},${9 + (day % 7)}`,
  );
  await page.keyboard.press("ControlOrMeta+i");
  await choose(page, "later.csv", ["Date,Close", ...later]);
  await dialog.getByLabel("Put it in").selectOption("A new Data node");
  await expect.poll(() => dialog.getByLabel("Anchor", { exact: true }).inputValue()).toBe(ANCHOR);
  await button(dialog, "Seal and import").click();
  await expectText(page.locator(".react-flow"), /later bars\s+365/);
  await expectText(page.getByRole("banner"), "Holdout clean");
});
