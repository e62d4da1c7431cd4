// Whole commands other than the two headline searches.
import { appendFileSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { universeSeries } from "#engine/market/made-up";
import { csvOf } from "../support/markets.ts";
import { askPeers, megabytes, printTable, seconds, timeCommand, times } from "./measure.ts";
import {
  barsOf,
  FULL_GRID,
  HEADLINE,
  HOUR,
  searchSteps,
  SEED,
  SMALL_GRID,
  TENTH_GRID,
  writeCircuit,
  writePrices,
} from "./workloads.ts";

const MINUTE = HOUR / 60;
const upTo = (count, step) => ({ from: step, to: count * step, step });
const minutes = (count) => barsOf(count, MINUTE, 0.0008);

const trend = (ranges) => searchSteps(HEADLINE.trend, { ranges });
const FIRST_LAUNCH = [
  ["data", "data", { sample: "aapl" }],
  ...trend({ fast: [5, 10, 20, 30, 40], slow: upTo(5, 50) }).slice(1),
];
const FACTOR = [
  ["data", "data", { file: "market.csv" }],
  [
    "rule",
    "factor",
    {
      score: "lag(close, skip) / lag(close, span) - 1",
      params: { span: 250, skip: 20 },
      top: 50,
      bottom: 50,
    },
  ],
  ["grid", "optimizer", { ranges: { span: upTo(20, 25), skip: upTo(5, 4) } }],
  ["folds", "walk-forward"],
];
const regime = (ranges) => [
  ...trend().slice(0, 2),
  [
    "dip",
    "strategy",
    { long: "rsi(close, 4) < 30", exitLong: "rsi(close, 4) > 70", fill: "close" },
    ["data"],
  ],
  [
    "regime",
    "regime",
    { routes: [{ when: "adx(14) > 25", model: "rule" }], otherwise: "dip" },
    ["rule", "dip"],
  ],
  ...trend({ "rule.fast": ranges.fast, "rule.slow": ranges.slow }).slice(2),
];

export function jobsSuite(folder) {
  writePrices(folder, "long.csv", barsOf(500_000));
  writePrices(folder, "minutes.csv", minutes(1e6));
  writePrices(folder, "stocks.csv", ...universeSeries(SEED, 500, 20 * 252));
  const rows = [];
  const time = (name, steps, { command = ["run"], workspace, ...options } = {}) => {
    const took = timeCommand(folder, [...command, writeCircuit(folder, steps, options)], {
      workspace,
      repeats: workspace ? 1 : 2,
    });
    rows.push([name, seconds(took.seconds), megabytes(took.megabytes)]);
  };
  time("The first-launch circuit", FIRST_LAUNCH);
  time("Trend: 5,000 candidates, 50,000 bars", trend(TENTH_GRID));
  time("Trend: ten times the candidates", trend(FULL_GRID));
  time("Trend: ten times the bars", trend(TENTH_GRID), { file: "long.csv" });
  time("Trend: 200 candidates, a million minute bars", trend(SMALL_GRID), { file: "minutes.csv" });
  time("Trend: 100 candidates, 500 symbols, 20 years", trend({ fast: upTo(10, 5), slow: upTo(10, 60) }), {
    file: "stocks.csv",
  });
  time("Factor: 100 candidates, 500 symbols, 20 years", FACTOR, { file: "stocks.csv" });
  time("Regime over two rules: 200 candidates, 50,000 bars", regime(SMALL_GRID));
  time("Regime over two rules: 5,000 candidates", regime(TENTH_GRID));
  for (const type of ["overfitting", "window-matrix", "noise-control", "monte-carlo"]) {
    time(`${type}: the first-launch circuit`, [...FIRST_LAUNCH, [type, type]]);
    time(`${type}: 200 candidates, 50,000 bars`, [...trend(SMALL_GRID), [type, type]]);
  }
  const report = { command: ["report", "--out", join(folder, "report.html")] };
  time("Report: the first-launch circuit", FIRST_LAUNCH, report);
  time("Report: a million minute bars", trend(SMALL_GRID), { ...report, file: "minutes.csv" });

  const workspace = mkdtempSync(join(folder, "ledger-"));
  const million = (step) => [
    FIRST_LAUNCH[0],
    ...trend({ fast: upTo(1000, 1), slow: { from: step, to: 999 + step, step: 1 } }).slice(1),
  ];
  time("A million candidates on 3,270 bars", million(1), { workspace });
  time("A second million, overlapping the first", million(500), { workspace });
  time("The first-launch circuit on that ledger", FIRST_LAUNCH, { workspace });
  printTable("Whole commands", ["", "time", "memory"], rows);
}

export function importSuite(folder) {
  const million = minutes(1e6);
  writePrices(folder, "million.csv", million);
  writePrices(folder, "ten-million.csv", million);
  for (let part = 1; part < 10; part++) {
    const later = csvOf({ ...million, time: million.time.map((at) => at + part * 1e6 * MINUTE) });
    appendFileSync(join(folder, "ten-million.csv"), later.slice(later.indexOf("\n") + 1));
  }
  const rows = ["million", "ten-million"].map((name) => {
    const words = ["run", writeCircuit(folder, trend().slice(0, 1), { file: `${name}.csv` })];
    const workspace = mkdtempSync(join(folder, "read-"));
    const first = timeCommand(folder, words, name === "million" ? {} : { workspace, repeats: 1 });
    const again = timeCommand(folder, words, { workspace });
    const pandas = askPeers("read", join(folder, `${name}.csv`));
    return [
      `${name} rows`,
      seconds(first.seconds),
      megabytes(first.megabytes),
      pandas ? seconds(pandas) : "–",
      times(first.seconds, pandas),
      seconds(again.seconds),
    ];
  });
  printTable(
    "Import, as a whole process that also stores the prices",
    ["", "time", "memory", "pandas", "÷ pandas", "opened again"],
    rows,
  );
}
