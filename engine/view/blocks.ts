// Nodes describe their results as blocks. The app, the report and the terminal each draw every kind once.
import type { Span } from "../market/time.ts";

/** What a value stands for. Each tone has one colour everywhere. */
export type Tone = "in-sample" | "out-of-sample" | "holdout" | "benchmark" | "good" | "warning" | "bad";

/** `change` is a signed percentage and `share` a plain one, both given as fractions. `time` is milliseconds. */
export type Unit = "ratio" | "change" | "share" | "count" | "number" | "multiple" | "time" | "text";

export type Cell = number | string | null;

export interface Figure {
  label: string;
  value: Cell;
  unit: Unit;
  tone?: Tone;
  /** One line on what the term means, or on why the value is null. */
  help?: string;
}

interface Titled {
  title: string;
  /** A sentence or two on how to read it. */
  note?: string;
}

export interface FiguresBlock extends Titled {
  kind: "figures";
  tone?: Tone;
  figures: Figure[];
}

export interface TextBlock {
  kind: "text";
  text: string;
  tone?: Tone;
}

export interface Column {
  label: string;
  unit: Unit;
  tone?: Tone;
  help?: string;
  /** Tint each cell by its sign and size. */
  shaded?: boolean;
}

export interface Row {
  cells: Cell[];
  /** The times that a click on the row zooms the charts to. */
  span?: Span;
  /** The choices that a click on the row makes first, such as its symbol. */
  chosen?: Record<string, string>;
}

export interface TableBlock extends Titled {
  kind: "table";
  /** Unique in its node. It names the CSV export and keys sorting and paging. */
  id: string;
  columns: Column[];
  rows: Row[];
  /** Set by the host when `rows` is one page of more. */
  page?: { offset: number; total: number };
  /** Too long to read, so it is only offered as CSV. The host sends it with no rows. */
  exportOnly?: boolean;
}

export interface Line {
  label: string;
  /** NaN is a gap. */
  values: Float64Array;
  /** Without one, lines take the colours of the category palette in turn. */
  tone?: Tone;
  style?: "line" | "dashed" | "area" | "bars" | "points";
}

export interface Band {
  label: string;
  low: Float64Array;
  high: Float64Array;
}

export interface Mark {
  time: number;
  price: number;
  kind: "buy" | "sell" | "exit" | "stop" | "target" | "both-touched";
}

/** Spans of time tinted behind a chart, under one label. */
export interface Shade {
  label: string;
  spans: Span[];
  tone?: Tone;
}

/** Every column is as long as `time`. The host thins them to the span and width asked for. */
export interface TimeChartBlock extends Titled {
  kind: "time-chart";
  unit: Unit;
  time: Float64Array;
  lines: Line[];
  log?: boolean;
  /** Half the usual height, as for a drawdown under its curve. */
  short?: boolean;
  band?: Band;
  candles?: Record<"open" | "high" | "low" | "close", Float64Array>;
  marks?: Mark[];
  shades?: Shade[];
  /** The first and last time before zooming. Set by the host. */
  extent?: Span;
}

/** A small chart over rising numbers or named categories: a histogram, a parameter by fold. */
export interface PlotBlock extends Titled {
  kind: "plot";
  unit: Unit;
  x: { label: string; unit: Unit; values: Cell[] };
  lines: Line[];
  band?: Band;
  rules?: { axis: "x" | "y"; value: number; label: string; tone?: Tone }[];
}

export interface HeatMapBlock extends Titled {
  kind: "heat-map";
  measure: { label: string; unit: Unit };
  x: { label: string; values: Cell[] };
  y: { label: string; values: Cell[] };
  /** Row by row: the cell at column i of row j is at j × columns + i. NaN where there is no figure. */
  values: Float64Array;
  /** Cells to draw one outline around, such as the plateau. */
  outlined?: number[];
  /** The cell to mark as chosen. */
  marked?: number;
  /** With this, cells are drawn as pass or fail, not on a scale. */
  passed?: boolean[];
}

export const OUTCOME_TONES = {
  "holds up": "good",
  doubtful: "warning",
  overfit: "bad",
  "not enough evidence": "warning",
} as const;

export type Outcome = keyof typeof OUTCOME_TONES;

export interface Check {
  label: string;
  /** A check that only qualifies the verdict cannot veto it. */
  decides: boolean;
  passed: boolean;
  figure: string;
  threshold: string;
  meaning: string;
}

export interface Verdict {
  outcome: Outcome;
  sentence: string;
  checks: Check[];
}

export interface VerdictBlock extends Verdict {
  kind: "verdict";
}

export type Block =
  | FiguresBlock
  | TextBlock
  | TableBlock
  | TimeChartBlock
  | PlotBlock
  | HeatMapBlock
  | VerdictBlock;

/** A drop-down that changes what a section shows, such as a heat map's axis. */
export interface Choice {
  id: string;
  label: string;
  options: string[];
  value: string;
}

export interface SectionView {
  blocks: Block[];
  choices?: Choice[];
}

/** One tab of a node's results, worked out only when it is asked for. */
export interface Section {
  id: string;
  title: string;
  view(chosen: Record<string, string>): SectionView | Promise<SectionView>;
}

/** What a node shows on the canvas. */
export interface Headline {
  figure: Figure;
  sparkline?: number[];
}

/** One fold on the timeline, in milliseconds. */
export interface FoldSpans {
  train: Span[];
  test: Span;
  /** Bars dropped by a gap, purge or embargo. */
  dropped: Span[];
}
