import type { Comparison, ParamValue } from "./syntax.ts";

/**
 * Fills all of `out` from series of the same length, writing NaN where it is undefined. `out` may hold
 * old values. What it writes at a bar must rest on that bar and earlier ones alone.
 */
export type Kernel = (out: Float64Array, series: Float64Array[], numbers: number[]) => void;

/** A formula with its names resolved and its lines written out. Equal parts of one set of formulas are one object. */
export type Expression = {
  /** Canonical text: the same however the formula was spaced, bracketed or split into lines. */
  text: string;
  /** The parameters that it rests on, by name. */
  params: string[];
  /** It reads no bar, so it has one value for a set of parameters. */
  steady: boolean;
} & (
  | { kind: "constant"; value: ParamValue }
  | { kind: "param"; name: string }
  /** `time`, `open`, `high`, `low`, `close`, `volume`, or one of the series' extras. */
  | { kind: "column"; name: string }
  | { kind: "compare"; operator: Comparison; left: Expression; right: Expression }
  | { kind: "logic"; operator: "and" | "or"; left: Expression; right: Expression }
  | { kind: "not"; operand: Expression }
  /** True on a bar where `left` is above `right`, and both were defined and it was not on the bar before. */
  | { kind: "cross"; left: Expression; right: Expression }
  /** Arithmetic and every indicator. `numbers` are steady, such as periods. */
  | { kind: "kernel"; name: string; kernel: Kernel; series: Expression[]; numbers: Expression[] }
  /** `body` on another symbol's own bars, joined as of each bar. */
  | { kind: "of"; symbol: string; body: Expression }
);

/** The names that a set of formulas may use. */
export interface Vocabulary {
  lines: Record<string, string>;
  params: string[];
  /** Left out where the market is not known yet: then any column is an unknown name, and any symbol passes. */
  columns?: string[];
  symbols?: string[];
}

export const TIE = 1e-10;

/** Values within a relative 1e-10 are equal, so that rounding noise never makes a trade. False with a NaN. */
export const exceeds = (a: number, b: number): boolean => a - b > TIE * Math.abs(a);
