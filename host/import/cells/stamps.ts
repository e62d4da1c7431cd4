import { DAY } from "#engine/market/time";
import type { Cell, Row } from "../formats/table.ts";
import { type DateStyle, numberIn, serialTime, splitStamp, type Stamp } from "./dates.ts";

/** Where a table keeps the time of a bar, and how it writes it. */
export interface TimeColumns {
  /** One column, or the year, month and day in that order. */
  date: number[];
  clock?: number;
  style: DateStyle;
  /** Whether a clock of 930 is 09:30, and not 00:09:30. */
  clockLacksSeconds: boolean;
}

/** A column of clocks may be text, bare digits, or a spreadsheet's fraction of a day. */
export function clockIn(cell: Cell, lacksSeconds: boolean): Stamp {
  const value = numberIn(cell);
  if (value >= 0 && value < 1) return { day: "", clock: Math.round(value * 86_400) * 1000, zone: "" };
  const text = String(cell);
  const digits = lacksSeconds && text.length <= 4 ? text.padStart(4, "0") : text.padStart(6, "0");
  const stamp = splitStamp(Number.isInteger(value) ? `18991230 ${digits}` : text);
  // Workbooks put a bare clock on their day zero.
  return stamp.day === "" || stamp.day.startsWith("1899") ? stamp : { ...stamp, clock: NaN };
}

export function stampIn(row: Row, { date, clock, style, clockLacksSeconds }: TimeColumns): Stamp {
  const cell = date.length === 1 ? row.cell(date[0]) : date.map((column) => row.cell(column)).join("-");
  const stamp = splitStamp(style === "months" ? String(cell).replace(/\d\d$/, "-$&") : String(cell));
  if (clock === undefined) return stamp;
  const time = clockIn(row.cell(clock), clockLacksSeconds);
  return { day: stamp.day, clock: time.clock, zone: time.zone || stamp.zone };
}

/** NaN unless the cell is a spreadsheet's count of days. */
export function serialIn(cell: Cell): number {
  const days = numberIn(cell);
  return days >= 10_000 && days < 80_000 ? serialTime(days) : NaN;
}

const EPOCH_UNITS = ["seconds", "milliseconds", "microseconds", "nanoseconds"];
const LATEST = 250 * 365 * DAY;

const inUnit = (count: number, unit: number): number =>
  Math.round(unit ? count / 1000 ** (unit - 1) : count * 1000);

/** Units may change within a file. Near 1970 the size of a count says little, so the bar before decides. */
export function epochTime(count: number, previous: number): number {
  const unit = EPOCH_UNITS.findIndex((_, at) => Math.abs(inUnit(count, at)) < LATEST);
  if (unit < 0) return NaN;
  const time = inUnit(count, unit);
  if (!(Math.abs(previous) < 100 * DAY)) return Math.abs(count) < 1e6 ? NaN : time;
  const finer = inUnit(count, unit + 1);
  return Math.abs(finer - previous) < Math.abs(time - previous) ? finer : time;
}
