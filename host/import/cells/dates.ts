import { DAY } from "#engine/market/time";
import type { Cell } from "../formats/table.ts";
import { fold, monthOf } from "./calendar-words.ts";

export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** The midnight that a date means in each order. NaN where it is no date in that order. */
export type Readings = Record<DateOrder, number>;

/** A date and time taken apart. `clock` is milliseconds since midnight, and `zone` is "" if none is stated. */
export interface Stamp {
  day: string;
  clock: number;
  zone: string;
}

export function dayTime(year: number, month: number, day: number): number {
  if (!(year >= 1600 && year < 2500 && month >= 1 && month <= 12 && day >= 1)) return NaN;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time < Date.UTC(year, month, 1) ? time : NaN;
}

/** Thailand's years are ahead of ours, and Taiwan's count from 1912. */
const THAI_ERA = 543;
const TAIWANESE_ERA = 1911;
export const TAIWANESE_DATE = /^(1[0-4]\d)[/年](\d\d?)[/月](\d\d?)日?$/;

/** Two digits from 40 to 49 are refused: a history that has them may begin in the 1920s, not the 2020s. */
function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length !== 2) return year;
  return year >= 50 ? 1900 + year : year < 40 ? 2000 + year : NaN;
}

const on = (year: string, month: string | number, day: string | number): number =>
  dayTime(fullYear(year), Number(month), Number(day));

const fromThaiYear = (digits: string): string =>
  /^25\d\d$/.test(digits) ? String(Number(digits) - THAI_ERA) : digits;

const always = (time: number): Readings => ({ "day-first": time, "month-first": time, "year-first": time });

function ofThree([a, b, c]: string[]): Readings {
  if (a.length === 4) return always(on(a, b, c));
  return { "day-first": on(c, b, a), "month-first": on(c, a, b), "year-first": on(a, b, c) };
}

function ofDigits(digits: string): Readings | undefined {
  if (digits.length === 4) return always(digits < "2100" ? on(digits, 1, 1) : NaN);
  if (digits.length === 6) return ofThree(digits.match(/../g)!);
  if (digits.length !== 7 && digits.length !== 8) return undefined;
  const yearFirst = digits.length === 8 ? on(digits.slice(0, 4), digits.slice(4, 6), digits.slice(6)) : NaN;
  if (!Number.isNaN(yearFirst)) return always(yearFirst);
  return ofThree([digits.slice(0, -6), digits.slice(-6, -4), digits.slice(-4)]);
}

const YEAR_AND_MONTH = /^(\d{4})(?:[-/m]|\s*[年년]\s*)(\d\d?)[月월]?$|^(\d\d?)[-/](\d{4})$/i;
const QUARTER = /^(\d{4})[- ]?q([1-4])$|^q([1-4])[- ]?(\d{4})$/i;

/** Undefined for text that does not have the shape of a date. */
export function readingsOf(day: string): Readings | undefined {
  if (day.length > 50 || /[:;|%$=]|\d,\d+,/.test(day)) return undefined;
  if (/^\d+$/.test(day)) return ofDigits(day);
  const taiwanese = TAIWANESE_DATE.exec(day);
  if (taiwanese) return always(on(String(Number(taiwanese[1]) + TAIWANESE_ERA), taiwanese[2], taiwanese[3]));
  const numbers = day.match(/\d+/g) ?? [];
  if (
    numbers.length === 0 ||
    numbers.length > 3 ||
    numbers.some(({ length }) => length === 3 || length > 4)
  ) {
    return undefined;
  }
  const period = numbers.length === 2 && (YEAR_AND_MONTH.exec(day) ?? QUARTER.exec(day));
  if (period) {
    const count = Number(period[2] ?? period[3]);
    return always(on(period[1] ?? period[4], /q/i.test(day) ? count * 3 - 2 : count, 1));
  }
  const words = /[^\d\s./-]/.test(day) ? (fold(day).match(/\p{L}+/gu) ?? []) : [];
  if (words.length > 5 || (numbers.length === 1 && words.length !== 1)) return undefined;
  const months = words.map(monthOf);
  if (months.includes(undefined)) return undefined;
  if (numbers.length === 3) return ofThree(numbers.map(fromThaiYear));

  // "mar" is a Tuesday too, so the later name is the month.
  const month = months.findLast(Boolean);
  const [a, b] = numbers as string[];
  if (!month) return undefined;
  if (b === undefined) return a.length === 4 ? always(on(a, month, 1)) : undefined;
  if (a.length === 4) return always(on(a, month, b));
  if (b.length === 4 || /^\D/.test(day)) return always(on(b, month, a));
  return { ...always(on(b, month, a)), "year-first": on(a, month, b) };
}

const HALF = "[ap]\\.? ?m\\b\\.?|上午|下午|午前|午後|오전|오후";
const CLOCK = new RegExp(
  String.raw`(?:(${HALF}) ?)?(\d\d?)[:h](\d\d)(?::(\d\d)(?:[.,:](\d+))?)?\s*(${HALF})?`,
  "i",
);
/** A clock with no colon, as in 20240131 093000 or 2024-01-31 09-PM. */
const BARE_CLOCK =
  /^(\d{8}|\d+[-./]\d+[-./]\d+(?=[ T_]))[ T_-]*(\d\d)(?:[.-]?(\d\d)(?:[.-]?(\d\d)[. ]?(\d{3,9})?)?)?[ -]?([ap]m)?(Z|[+-][\d:]+)?$/i;
const ZONE = /^([a-z][\w/]*?)? ?([+-]\d\d?(?::?\d\d)?)?(?: ?[([].*[)\]]| [a-z]{3,4})?(?: ?\b(\d{4}))?$/i;

function clockTime(hour: string, minute = "0", second = "0", fraction = "0", half?: string): number {
  let hours = Number(hour);
  if (half && hours <= 12) hours = (hours % 12) + (/^p|[下後후]/i.test(half) ? 12 : 0);
  const time = ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000;
  if (time > DAY || Number(minute) > 59 || Number(second) > 59) return NaN;
  return time + Number(fraction.slice(0, 3).padEnd(3, "0"));
}

export function splitStamp(text: string): Stamp {
  const bare = BARE_CLOCK.exec(text);
  if (bare) {
    const [, day, hour, minute, second, fraction, half, zone = ""] = bare;
    return { day, clock: clockTime(hour, minute, second, fraction, half), zone };
  }
  const match = text.length < 100 && CLOCK.exec(text);
  if (!match) return { day: text, clock: 0, zone: "" };
  const [whole, halfBefore, hour, minute, second, fraction, half = halfBefore] = match;
  const clock = clockTime(hour, minute, second, fraction, half);
  const day = text.slice(0, match.index).replace(/(?:(?<=\d)T|[\s,_@-]+)$/, "");
  const after = text.slice(match.index + whole.length).trim();
  if (after === "") return { day, clock, zone: "" };
  const zone = ZONE.exec(after);
  if (!zone) return day ? { day: text, clock: NaN, zone: "" } : { day: after, clock, zone: "" };
  return { day: zone[3] ? `${day} ${zone[3]}` : day, clock, zone: zone[2] ?? zone[1] ?? "" };
}

/** `written` can only be a date. The others are numbers that may as well be prices or volumes. */
export type DateStyle = "written" | "digits" | "months" | "epoch" | "serial";

export const SIX_DIGIT_MONTH = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])$/;
const NUMERIC = /^-?\d+(?:[.,]\d+)?(?:e\+?\d+)?$/i;

export const numberIn = (cell: Cell): number =>
  typeof cell === "number" ? cell : NUMERIC.test(cell) ? Number(cell.replace(",", ".")) : NaN;

export function dateStyleOf(cell: Cell): DateStyle | undefined {
  const value = numberIn(cell);
  const text = String(cell);
  if (Number.isNaN(value)) return text && readingsOf(splitStamp(text).day) ? "written" : undefined;
  if (/^(?:\d{4}|\d{6,8}|(?:199|20\d)\d{7}|(?:19|20)\d{10}(?:\d\d)?)$/.test(text)) {
    const { day, clock } = splitStamp(text);
    const readings = readingsOf(day)!;
    if (DATE_ORDERS.some((order) => !Number.isNaN(readings[order] + clock))) return "digits";
  }
  if (SIX_DIGIT_MONTH.test(text)) return "months";
  if (Math.abs(value) >= 1e8 || (Number.isInteger(value) && Math.abs(value) >= 1e6)) return "epoch";
  return value >= 10_000 && value < 80_000 ? "serial" : undefined;
}

/** Spreadsheets count days from the end of 1899. */
export const serialTime = (days: number): number => Math.round((days - 25_569) * 86_400) * 1000;
