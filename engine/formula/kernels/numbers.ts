import { Problem } from "../../problem.ts";
import { TIE } from "../expression.ts";

/** NaN in place of an infinity, without a branch. */
export const finite = (value: number): number => value + (value - value);

/** a − b, and exactly 0 where they tie, so that `a - b > 0` ignores the same noise as `a > b`. */
export function gap(a: number, b: number): number {
  const difference = a - b;
  return Math.abs(difference) <= TIE * Math.abs(a) ? 0 : difference;
}

/** Longer than any series, and small enough that index arithmetic stays in integers. */
const LONGEST = 2 ** 28;

export function period(value: number, least = 1): number {
  const whole = Math.round(value);
  if (whole >= least && gap(value, whole) === 0) return Math.min(whole, LONGEST) | 0;
  const rule = `A period must be a whole number of bars, at least ${least}`;
  if (Number.isNaN(value))
    throw new Problem("formula", `${rule}, but this one is undefined. Does it divide by 0?`);
  const fix = whole >= least ? "Wrap it in round()." : "Raise it, or the range of its parameter.";
  throw new Problem("formula", `${rule}, but this one is ${value}. ${fix}`);
}

export function barsBack(value: number): number {
  if (value < 0) {
    throw new Problem(
      "formula",
      `A lag of ${value} would read the future. Count bars back, as in lag(close, 1).`,
    );
  }
  return period(value, 0);
}
