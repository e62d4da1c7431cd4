// A small circuit on a made-up market, and the few things that tests of the seal and the results all do.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { DAY } from "#engine/market/time";
import { formatTime } from "#engine/view/format";
import { scratchFolder } from "../../support/scratch.ts";
import { type AppOptions, startApp } from "./app.ts";
import { node } from "./gestures.ts";

export const ANCHOR = "2020-01-01";

/** A close for every day from 2015 to 2020, in slow waves with quick ripples. */
export const madeUpBars = () =>
  Array.from({ length: 2192 }, (_, day) => ({
    date: formatTime(Date.UTC(2015, 0, 1) + day * DAY),
    close: (100 * Math.exp(0.3 * Math.sin(day / 37) + 0.02 * Math.sin(day * day))).toFixed(2),
  }));

export async function startTrend(options: AppOptions = {}): Promise<Page> {
  const folder = scratchFolder();
  const rows = madeUpBars().map(({ date, close }) => `${date},${close}\n`);
  writeFileSync(join(folder, "waves.csv"), `date,close\n${rows.join("")}`);
  const nodes = [
    { id: "waves", type: "data", settings: { file: "waves.csv" } },
    { id: "rule", type: "strategy", settings: { long: "close > sma(close, span)", params: { span: 20 } } },
    { id: "grid", type: "optimizer", settings: { ranges: { span: [10, 20, 40] } } },
    { id: "folds", type: "walk-forward" },
    { id: "holdout", type: "forward-test" },
  ];
  const edges = nodes.slice(1).map(({ id }, index) => ({ from: nodes[index].id, to: id }));
  const circuitFile = join(folder, "waves.circuit.json");
  writeFileSync(circuitFile, JSON.stringify({ format: 1, name: "Waves", anchor: ANCHOR, nodes, edges }));
  const { page } = await startApp({ ...options, circuitFile });
  await sealedBars(page, 366).waitFor();
  await page.locator(".results .verdict").waitFor();
  return page;
}

export const sealedBars = (page: Page, count: number) => page.getByText(`Holdout, ${count} bars`);

export const showNode = (page: Page, id: string) => node(page, id).click({ position: { x: 40, y: 10 } });

export async function showTab(page: Page, name: string | RegExp): Promise<void> {
  await page.getByRole("tab", { name }).click();
  await page.locator('.results-body[aria-busy="false"]').waitFor();
}
