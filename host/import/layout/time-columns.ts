import type { ColumnRole } from "#engine/market/reading";
import { Problem } from "#engine/problem";
import {
  type DateStyle,
  dateStyleOf,
  numberIn,
  readingsOf,
  SIX_DIGIT_MONTH,
  splitStamp,
  TAIWANESE_DATE,
} from "../cells/dates.ts";
import { isMissing, masked } from "../cells/numbers.ts";
import { clockIn, type TimeColumns } from "../cells/stamps.ts";
import type { Cell } from "../formats/table.ts";
import { checkDatesIntact } from "./ruined.ts";
import { type Column, mostly, nameOf, someOf } from "./frame.ts";

export type Roles = Map<Column, ColumnRole>;

export const withRole = (roles: Roles, wanted: ColumnRole): Column[] =>
  [...roles.keys()].filter((column) => roles.get(column) === wanted).sort((a, b) => a.index - b.index);

function styleOf({ cells }: Column): DateStyle | undefined {
  const styles = someOf(cells.filter((cell) => !isMissing(cell))).map(dateStyleOf);
  // 201001 is also 1 October 2020, but a run of days soon passes the 12th.
  const isMonthly = mostly(cells, (cell) => SIX_DIGIT_MONTH.test(String(cell)), 0.98);
  if (
    isMonthly &&
    (styles.includes("months") ||
      new Set(cells).size > 24 ||
      cells.some((cell, at) => Number(cell) - Number(cells[at - 1]) === 89))
  )
    return "months";
  // Some epochs of 1970 happen to spell a date, but never nearly all of them.
  if (mostly(styles, (style) => style === "digits", 0.8)) return "digits";
  if (mostly(styles, (style) => style === "epoch" || style === "digits")) return "epoch";
  return (["written", "serial"] as const).find((wanted) => mostly(styles, (style) => style === wanted));
}

/** For each step from one row to the next, whether it goes forward in time (1), back (-1) or neither. */
function directionsOf({ cells }: Column): number[] {
  const stamps = cells.map((cell) => {
    const count = numberIn(cell);
    const { day, clock } = splitStamp(String(cell));
    const days = Number.isNaN(count) ? Object.values(readingsOf(day) ?? {}) : [count];
    return (days.find((time) => !Number.isNaN(time)) ?? NaN) + (Number.isNaN(count) ? clock : 0);
  });
  return stamps
    .slice(1)
    .map((time, at) => Math.sign(time - stamps[at]))
    .filter(Boolean);
}

export const runsNewestFirst = (date: Column): boolean => mostly(directionsOf(date), (sign) => sign < 0);

const isSorted = (column: Column): boolean => {
  const signs = directionsOf(column);
  return signs.length === 0 || [1, -1].some((way) => mostly(signs, (sign) => sign === way, 0.9));
};

const isCalledTime = ({ meaning }: Column): boolean =>
  /^(?:date|time|day|month|year)$/.test(meaning?.sense ?? "");
const distinct = ({ cells }: Column): number => new Set(cells).size;

function holdsClocks({ kind, label, meaning, cells }: Column): boolean {
  if (kind !== "number") return kind === "clock";
  const texts = cells.map(String);
  // With no label, only a leading zero tells 0930 from a price.
  const isClock = label
    ? meaning?.sense === "time"
    : texts.every((text) => /^(?:\d{4}|\d{6})$/.test(text)) && texts.some((text) => text.startsWith("0"));
  return isClock && mostly(cells, (cell) => clockIn(cell, lacksSeconds(cells)).clock >= 0, 0.98);
}

const lacksSeconds = (clocks: Cell[]): boolean => clocks.every((cell) => String(cell).length <= 4);

/** The year, month and day, where each has its own column. */
const partsAmong = (columns: Column[]): Column[] =>
  ["year", "month", "day"].flatMap((part) => columns.find(({ meaning }) => meaning?.sense === part) ?? []);

function chooseDates(free: Column[]): Column[] {
  const named = free.filter((column) => isCalledTime(column) && !holdsClocks(column));
  const parts = partsAmong(named);
  const candidates = named.filter((column) => styleOf(column) && !parts.includes(column));
  if (candidates.length === 0 && parts.length > 1 && parts[0].meaning!.sense === "year") return parts;

  const isWritten = (column: Column): number => Number(column.kind === "date");
  const [best] = (candidates.length ? candidates : parts.filter(styleOf)).sort(
    (a, b) =>
      Number(distinct(b) > 1.5 * distinct(a)) - Number(distinct(a) > 1.5 * distinct(b)) ||
      isWritten(b) - isWritten(a) ||
      a.meaning!.rank - b.meaning!.rank,
  );
  // Tables side by side each have their own dates.
  if (best) return named.filter(({ label }) => label === best.label);

  const written = free.find(({ kind }) => kind === "date");
  if (written) return [written];
  const unreadable = named.find(({ meaning, label }) => meaning!.sense === "date" && label.length > 2);
  if (unreadable) throw unreadableDates(unreadable);
  const counted = free
    .slice(0, 3)
    .find((column) => !column.meaning?.owner && styleOf(column) && isSorted(column));
  if (counted) return [counted];
  throw new Problem(
    "no-date",
    'No column holds dates that can be read. Give the date column the role "date" in "columns", and write dates like 2024-01-31.',
  );
}

const unreadableDates = (column: Column): Problem =>
  new Problem(
    "bad-date",
    `The dates in ${nameOf(column)}, such as ${masked(column.cells[0])}, cannot be read. Write them like 2024-01-31, with the year.`,
  );

/** In Taiwan 96/11/20 is in 2007, and elsewhere in 1996. */
function checkEra(date: Column): void {
  const texts = date.cells.map(String);
  const short = texts.find((text) => /^[5-9]\d[/年]\d\d?[/月]\d\d?日?$/.test(text));
  if (!short) return;
  if (!/\p{sc=Han}/u.test(date.label + short) && !texts.some((text) => TAIWANESE_DATE.test(text))) return;
  throw new Problem(
    "ambiguous-date",
    `The year of "${short}" in ${nameOf(date)} may be of the 1900s, or Taiwan's count from 1912. Write the years with four digits.`,
  );
}

export function assignTimeRoles(columns: Column[], roles: Roles): void {
  const free = (): Column[] => columns.filter((column) => !roles.has(column));
  if (withRole(roles, "date").length === 0)
    for (const column of chooseDates(free())) roles.set(column, "date");
  const [date] = withRole(roles, "date");
  const hasClock =
    styleOf(date) === "epoch" ||
    (date.kind === "date" && someOf(date.cells).some((cell) => splitStamp(String(cell)).clock > 0));
  if (hasClock || withRole(roles, "time").length) return;
  const clocks = free().filter(
    (column) => holdsClocks(column) && (isCalledTime(column) || Math.abs(column.index - date.index) === 1),
  );
  if (clocks.length) roles.set(clocks[0], "time");
}

/** Where the time of the prices in `price` is kept. */
export function timeColumnsFor(price: Column, roles: Roles): TimeColumns {
  const dates = withRole(roles, "date");
  const [clock] = withRole(roles, "time");
  const shared = { clock: clock?.index, clockLacksSeconds: lacksSeconds(clock?.cells ?? []) };
  const parts = partsAmong(dates);
  if (parts.length > 1) return { ...shared, date: parts.map(({ index }) => index), style: "written" };

  const date = dates.findLast(({ index }) => index < price.index) ?? dates[0];
  const style = styleOf(date);
  if (!style) throw unreadableDates(date);
  checkDatesIntact(date);
  checkEra(date);
  return { ...shared, date: [date.index], style };
}
