// The app, in a headless browser with no graphics card.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { quantile } from "#engine/statistics/summary";
import { browserDriver } from "../e2e/support/drivers.ts";
import { findBrowser, NO_BROWSER } from "../e2e/support/find-browser.ts";
import { milliseconds, printTable } from "./measure.ts";
import {
  barsOf,
  FULL_GRID,
  HEADLINE,
  HOUR,
  searchSteps,
  SMALL_GRID,
  writeCircuit,
  writePrices,
} from "./workloads.ts";

const STEPS = 60;
const FOLDS = '.react-flow__node[data-id="walk-forward"]';
const RUNNING = ".run-control.running";

const spread = (values) =>
  [0.5, 0.95, 1].map((share) => milliseconds(quantile(Float64Array.from(values).sort(), share)));

/** From a key going down to the first frame after the figures in the results panel have changed. */
async function timeKeys(page, keys) {
  const took = [];
  for (const key of keys) {
    await page.evaluate(() => {
      const panel = document.querySelector(".results");
      const figures = () => [...panel.querySelectorAll(".figures")].map((block) => block.textContent).join();
      const before = figures();
      window.shown = new Promise((resolve) => {
        let start;
        addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
        const observer = new MutationObserver(() => {
          if (figures() === before) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        observer.observe(panel, { subtree: true, childList: true, characterData: true });
        setTimeout(resolve, 2000, NaN);
      });
    });
    await page.keyboard.press(key);
    took.push(await page.evaluate(() => window.shown));
  }
  // A step that changes no figure, as over a weekend, has nothing to time.
  return took.filter((value) => !Number.isNaN(value));
}

/** The gaps between frames while `act` runs. */
async function framesDuring(page, act) {
  await page.evaluate(() => {
    const gaps = (window.gaps = []);
    const frame = (last) =>
      requestAnimationFrame((now) => window.gaps === gaps && (gaps.push(now - last), frame(now)));
    requestAnimationFrame(frame);
  });
  await act();
  return page.evaluate(() => window.gaps.splice(0, Infinity, (window.gaps = null)));
}

async function wiggle(page, selector, button = "left") {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down({ button });
  await page.mouse.move(x + width / 2 + 120, y + height / 2 + 10, { steps: 120 });
  await page.mouse.up({ button });
}

export async function appSuite(folder) {
  const browser = findBrowser();
  if (!browser) throw new Error(NO_BROWSER);
  const driver = await browserDriver(
    browser,
    { colorScheme: "light", viewport: { width: 1440, height: 900 } },
    async () => {},
  );
  const open = async (...words) => {
    await driver.shut();
    const page = await driver.open(["--workspace", mkdtempSync(join(folder, "app-")), ...words], process.env);
    // tsx wraps named functions in this helper, also those that are sent to the page.
    await page.evaluate("window.__name = (named) => named");
    return page;
  };
  const rows = [];
  try {
    let page = await open();
    await page.locator(FOLDS).click();
    await page.locator(".results .figures").first().waitFor();
    await page.getByRole("slider", { name: /anchor/i }).focus();
    rows.push(["Moving the anchor", ...spread(await timeKeys(page, Array(STEPS).fill("ArrowLeft")))]);
    await page.getByRole("region", { name: "Inspector" }).getByLabel("Gap", { exact: true }).focus();
    rows.push(["Changing a setting", ...spread(await timeKeys(page, Array(STEPS).fill("ArrowUp")))]);

    const million = { ...FULL_GRID, slow: { from: 210, to: 5209, step: 1 } };
    page = await open(writeCircuit(folder, searchSteps(HEADLINE.stops, { ranges: million })));
    await page.getByRole("button", { name: "Run", exact: true }).first().click();
    const began = performance.now();
    await page.locator(RUNNING).getByText(/left/).waitFor({ timeout: 180_000 });
    rows.push([
      "Until a search of a million shows the time left, once",
      milliseconds(performance.now() - began),
      "–",
      "–",
    ]);
    rows.push([
      "Frames, dragging a node during a search of a million",
      ...spread(await framesDuring(page, () => wiggle(page, ".react-flow__node"))),
    ]);
    const answers = await page.evaluate(async () => {
      const took = [];
      for (let call = 0; call < 200; call++) {
        const start = performance.now();
        await (await fetch("icon.svg", { cache: "no-store" })).text();
        took.push(performance.now() - start);
      }
      return took;
    });
    rows.push(["The main process answering during it", ...spread(answers)]);
    const cancelled = await page.evaluate(async (running) => {
      const start = performance.now();
      document.querySelector(`${running} button`).click();
      while (document.querySelector(running)) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, RUNNING);
    rows.push(["Cancelling it, once", milliseconds(cancelled), "–", "–"]);

    writePrices(folder, "minutes.csv", barsOf(1e6, HOUR / 60, 0.0008));
    page = await open(
      writeCircuit(folder, searchSteps(HEADLINE.trend, { ranges: SMALL_GRID }).slice(0, 2), {
        file: "minutes.csv",
      }),
    );
    await page.locator(".chart-surface").first().hover({ timeout: 60_000 });
    const zoom = async () => {
      await page.keyboard.down("Control");
      for (let notch = 0; notch < STEPS; notch++) await page.mouse.wheel(0, notch < 40 ? -60 : 60);
      await page.keyboard.up("Control");
      await page.getByRole("button", { name: "Reset zoom" }).waitFor();
      await wiggle(page, ".chart-surface", "middle");
    };
    rows.push(["Frames, zooming and panning a million bars", ...spread(await framesDuring(page, zoom))]);
  } finally {
    await driver.shut();
    await driver.dispose();
  }
  printTable("In the app", ["", "median", "95th percentile", "worst"], rows);
}
