import { circuitSchema } from "#engine/graph/circuit";
import { plantedTrendSeries } from "#engine/market/made-up";
import type { Block } from "#engine/view/blocks";
import type { ReportInput } from "#host/report/html";
import type { Stamp } from "#nodes/holdout";

const { time, open, high, low, close } = plantedTrendSeries(2, 120);
const scaled = (factor) => close.map((price, bar) => (bar === 30 ? NaN : (price / 100) ** factor));

/** One block of every kind, with `name` wherever a user's text can go. */
export const blocksWith = (name): Block[] => [
  {
    kind: "verdict",
    outcome: "doubtful",
    sentence: name,
    checks: [true, false].map((decides) => ({
      label: name,
      decides,
      passed: decides,
      figure: name,
      threshold: name,
      meaning: name,
    })),
  },
  { kind: "text", text: name, tone: "warning" },
  {
    kind: "figures",
    title: name,
    note: name,
    figures: [
      { label: name, value: 0.67, unit: "ratio", help: name },
      { label: name, value: null, unit: "change", help: name },
    ],
  },
  {
    kind: "table",
    id: "folds",
    title: name,
    columns: [
      { label: name, unit: "text", help: name },
      { label: name, unit: "change", shaded: true },
    ],
    rows: [-0.25, 0.1].map((value) => ({ cells: [name, value] })),
  },
  {
    kind: "time-chart",
    title: name,
    unit: "multiple",
    log: true,
    time,
    lines: [
      { label: name, values: scaled(3), tone: "out-of-sample" },
      { label: name, values: scaled(1), style: "dashed" },
    ],
    band: { label: name, low: scaled(0.5), high: scaled(2) },
    shades: [{ label: name, tone: "holdout", spans: [{ from: time[90], to: time[119] }] }],
  },
  {
    kind: "time-chart",
    title: name,
    unit: "number",
    time,
    lines: [],
    candles: { open, high, low, close },
    marks: (["buy", "sell", "stop"] as const).map((kind, at) => ({
      kind,
      time: time[20 * at + 9],
      price: close[20 * at + 9],
    })),
  },
  {
    kind: "time-chart",
    title: name,
    unit: "change",
    short: true,
    time,
    lines: [{ label: name, values: close.map((price) => price / 130 - 1), style: "area", tone: "bad" }],
  },
  {
    kind: "plot",
    title: name,
    unit: "ratio",
    x: { label: name, unit: "text", values: [name, "b", "c"] },
    lines: [1, -0.5].map((size) => ({
      label: name,
      values: Float64Array.of(size, 2 * size, 0.3),
      style: "bars",
    })),
    rules: [{ axis: "y", value: 1.5, label: name }],
  },
  {
    kind: "heat-map",
    title: name,
    measure: { label: name, unit: "ratio" },
    x: { label: name, values: [name, 10, 20] },
    y: { label: name, values: [50, 100] },
    values: Float64Array.of(0.1, 0.9, 1, NaN, 0.5, -0.2),
    outlined: [1, 2],
    marked: 2,
  },
];

export const stampWith = (name): Stamp => ({
  format: 1,
  version: "0.1.0",
  commitment: "c0ffee".repeat(10),
  committedAt: "2024-01-02T10:00:00.000Z",
  revealedAt: "2024-01-03T10:00:00.000Z",
  anchor: "2020-01-01T00:00:00.000Z",
  evidence: "walk-forward",
  params: { [name]: 10 },
  sizes: null,
  hypothesis: name,
  criteria: { minSharpe: 0, maxDrawdown: 0.3 },
  trials: 25,
  trialsAtReveal: 25,
  raisedFoldCap: 12,
  node: name,
  circuit: circuitSchema.parse({ nodes: [] }),
  data: [
    {
      node: name,
      symbols: [name],
      visibleFingerprint: "ab",
      sealedBars: 500,
      last: "2021-12-31T00:00:00.000Z",
    },
  ],
  holdout: "spent",
  look: 3,
  fingerprints: ["cd".repeat(32)],
  neverSeen: null,
  passed: true,
  publicKey: "key",
  signer: "1234 abcd",
  signature: "ef".repeat(64),
  metrics: {
    bars: 500,
    sharpe: 0.5,
    sortino: 0.7,
    totalReturn: 0.2,
    annualReturn: 0.1,
    maxDrawdown: -0.2,
    trades: 9,
    ruined: false,
  },
  checks: [{ criterion: "minSharpe", limit: 0, value: 0.5, passed: true }],
});

export const inputWith = (name, blocks = blocksWith(name)): ReportInput => ({
  circuit: circuitSchema.parse({
    name,
    description: name,
    nodes: [
      { id: name, type: "strategy", settings: { long: name, params: { [name]: [name] } } },
      { id: "folds", type: "walk-forward" },
    ],
    edges: [{ from: name, to: "folds" }],
  }),
  version: "0.1.0",
  anchor: time[119],
  evidence: "walk-forward",
  trials: 25,
  holdout: { state: "revealed", stamp: stampWith(name) },
  nodes: [
    {
      id: name,
      title: "Strategy",
      status: "error",
      error: { code: "formula", message: name },
      findings: [],
      sections: [],
    },
    {
      id: "folds",
      title: "Walk-Forward",
      status: "ok",
      findings: [{ code: "costs", level: "warning", message: name }],
      sections: [{ title: name, blocks }],
    },
  ],
});
