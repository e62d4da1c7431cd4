// npm run bench [-- SUITE ...]. It prints the tables of docs/performance.md.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { format } from "#engine/view/format";
import { bundleStale } from "../../build/bundle.ts";
import { calibrate, TRIALS } from "../support/calibration.ts";
import { appSuite } from "./app.ts";
import { importSuite, jobsSuite } from "./jobs.ts";
import { askPeers, megabytes, printTable, rate, seconds, timeCommand, times } from "./measure.ts";
import { searchRate } from "./search.ts";
import {
  BARS,
  barsOf,
  FULL_GRID,
  HEADLINE,
  OTHER_SEARCHES,
  searchSteps,
  SEED,
  SMALL_GRID,
  TENTH_GRID,
  writeCircuit,
  writePrices,
} from "./workloads.ts";

const folder = mkdtempSync(join(tmpdir(), "anchorfold-bench-"));
const series = barsOf(BARS);
writePrices(folder, "market.csv", series);
let measuredPeers;
const peers = () => (measuredPeers ??= askPeers("search", join(folder, "market.csv")));

async function headline() {
  const rows = [];
  for (const [name, rule] of Object.entries(HEADLINE)) {
    const { vectorbt, numba } = peers()?.[name] ?? {};
    const whole = timeCommand(folder, [
      "run",
      writeCircuit(folder, searchSteps(rule, { ranges: FULL_GRID })),
    ]);
    const [warm, alone] = [
      await searchRate(series, rule, { ranges: FULL_GRID }),
      await searchRate(series, rule, { ranges: FULL_GRID }, 1),
    ];
    const command = [
      seconds(whole.seconds),
      megabytes(whole.megabytes),
      times((50_000 * BARS) / whole.seconds, vectorbt),
    ];
    const theirs = [vectorbt, numba].map((peer) => (peer ? rate(peer) : "–"));
    rows.push([
      name,
      ...theirs,
      ...command,
      rate(warm),
      times(warm, vectorbt),
      times(warm, numba),
      times(warm, alone),
    ]);
  }
  const header = [
    "",
    "vectorbt",
    "Numba",
    "`run`",
    "memory",
    "÷ vectorbt",
    "search alone",
    "÷ vectorbt",
    "÷ Numba",
    "÷ one worker",
  ];
  printTable(
    `50,000 candidates on 50,000 bars${peers() ? `, vectorbt ${peers().version}` : ""}`,
    header,
    rows,
  );
}

async function searches() {
  const rows = [];
  for (const [name, [rule, optimizer]] of Object.entries(OTHER_SEARCHES)) {
    const rates = [];
    for (const ranges of [SMALL_GRID, TENTH_GRID])
      rates.push(await searchRate(series, rule, { ...optimizer, ranges }));
    rows.push([name, ...rates.map(rate), times(rates[1], peers()?.trend.vectorbt)]);
  }
  printTable(
    "Other searches on 50,000 bars",
    ["", "200 candidates", "5,000 candidates", "÷ vectorbt on trend"],
    rows,
  );
}

async function verdict() {
  const rows = [];
  for (const trial of Object.keys(TRIALS)) {
    const { shares, trueSharpe } = await calibrate(trial, 1000, 1001);
    rows.push([
      trial,
      format(trueSharpe, "ratio"),
      ...Object.values(shares).map((share) => format(share, "share")),
    ]);
  }
  printTable(
    "Verdicts on 1,000 markets each",
    ["", "true Sharpe", "holds up", "doubtful", "overfit", "not enough evidence"],
    rows,
  );
}

const SUITES = { headline, searches, jobs: jobsSuite, import: importSuite, app: appSuite, verdict };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);

try {
  const unknown = chosen.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown)
    throw new Error(`There is no suite "${unknown}". Name any of: ${Object.keys(SUITES).join(", ")}.`);
  await bundleStale();
  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}, SEED=${SEED}`,
  );
  if (!process.env.PEERS_PYTHON) console.log("Set PEERS_PYTHON to a Python with vectorbt to get the ratios.");
  for (const name of chosen) await SUITES[name](folder);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
