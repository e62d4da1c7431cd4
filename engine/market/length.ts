import { Problem } from "../problem.ts";
import { DAY } from "./time.ts";

/** A stretch of time. Months and bars have no fixed length, so the three are kept apart. */
export interface Length {
  months: number;
  milliseconds: number;
  bars: number;
}

const UNITS: Record<string, Partial<Length>> = {
  bar: { bars: 1 },
  minute: { milliseconds: DAY / 1440 },
  hour: { milliseconds: DAY / 24 },
  day: { milliseconds: DAY },
  week: { milliseconds: 7 * DAY },
  month: { months: 1 },
  quarter: { months: 3 },
  year: { months: 12 },
};

export interface TypedLength extends Length {
  unit: string;
}

export function lengthIn(unit: string, count: number): TypedLength {
  const { months = 0, milliseconds = 0, bars = 0 } = UNITS[unit];
  return { unit, months: count * months, milliseconds: count * milliseconds, bars: count * bars };
}

/** Reads a setting such as "24 months" or "252 bars". */
export function parseLength(text: string, setting: string): TypedLength {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)\s*([a-z]+?)s?$/.exec(text.trim().toLowerCase()) ?? [];
  const length = Object.hasOwn(UNITS, unit) ? lengthIn(unit, Number(count)) : undefined;
  if (length && Number.isInteger(length.months) && Number.isInteger(length.bars)) return length;
  throw new Problem(
    "bad-setting",
    `The setting "${setting}" is "${text}", which is not a length. Write a whole number with bars, hours, days, weeks, months or years, as in "6 months".`,
  );
}
