import { DAY } from "#engine/market/time";
import { dayTime } from "../cells/dates.ts";
import type { DecimalMark, Row } from "./table.ts";

const [RETURN, SPACE, QUOTE, DASH, POINT, SLASH, ZERO, COLON, T, Z] = Array.from('\r "-./0:TZ', (sign) =>
  sign.charCodeAt(0),
);
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LONGEST_QUOTED = 65_536;

/**
 * A row of delimited text, kept as positions in that text. CSV libraries make a string of every cell,
 * which takes longer than all the rest of an import.
 */
export class TextRow implements Row {
  number = 0;
  width = 0;
  #text = "";
  #isLast = false;
  /** The next separator, remembered so that lines with none don't each search the rest of the text. */
  #separatorAt = -1;
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  readonly #separator: string;
  readonly #newline: string;
  #monthDigits = NaN;
  /** The day before that month's first, counted from 1970. */
  #dayZero = NaN;

  /** A space as the separator stands for any run of spaces. */
  constructor(separator: string, newline: string) {
    this.#separator = separator;
    this.#newline = newline;
  }

  load(text: string, isLast: boolean): void {
    this.#text = text;
    this.#isLast = isLast;
    this.#separatorAt = -1;
  }

  /** Moves to the row at `from`. Gives where the next begins, or -1 if this one needs more text. */
  advance(from: number): number {
    const text = this.#text;
    let lineEnd = this.#lineEnd(from);
    let width = 0;
    for (let start = from; start <= lineEnd; width++) {
      while (start < lineEnd && text.charCodeAt(start) === SPACE) start++;
      let end = -1;
      if (start < lineEnd && text.charCodeAt(start) === QUOTE) {
        end = this.#closingQuote(start);
        if (end === text.length) return -1;
        if (end > lineEnd) lineEnd = this.#lineEnd(end);
      }
      const after = end < 0 ? start : end;
      if (this.#separatorAt < after) {
        const found = text.indexOf(this.#separator, after);
        this.#separatorAt = found < 0 ? text.length : found;
      }
      const stop = Math.min(this.#separatorAt, lineEnd);
      if (end >= 0) start++;
      else end = stop > start && text.charCodeAt(stop - 1) === RETURN ? stop - 1 : stop;
      this.#starts[width] = start;
      this.#ends[width] = end;
      start = stop + 1;
    }
    if (lineEnd < 0) return -1;
    this.width = width;
    this.number++;
    return lineEnd + 1;
  }

  #lineEnd(from: number): number {
    const found = this.#text.indexOf(this.#newline, from);
    return found < 0 && this.#isLast ? this.#text.length : found;
  }

  /** -1 for a stray quote, which must not swallow the rows below it. The text's length if more is needed. */
  #closingQuote(opening: number): number {
    const text = this.#text;
    let at = text.indexOf('"', opening + 1);
    while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
    if (at < 0) return this.#isLast || text.length - opening > LONGEST_QUOTED ? -1 : text.length;
    const next = text[at + 1] ?? " ";
    const endsCell = next === this.#separator || next.charCodeAt(0) <= SPACE;
    return endsCell && at - opening <= LONGEST_QUOTED ? at : -1;
  }

  cell(column: number): string {
    if (column >= this.width) return "";
    const text = this.#text.slice(this.#starts[column], this.#ends[column]).trim();
    return text.includes('"') ? text.replace(/^="(.*)"$/, "$1").replaceAll('""', '"') : text;
  }

  plainNumber(column: number, mark: DecimalMark): number {
    if (column >= this.width) return NaN;
    const text = this.#text;
    const start = this.#starts[column];
    const end = this.#ends[column];
    const markCode = mark.charCodeAt(0);
    let digits = 0;
    let markAt = -1;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code < COLON) digits = digits * 10 + (code - ZERO);
      else if (code === markCode && markAt < 0) markAt = at;
      else return NaN;
    }
    if (end - start === (markAt < 0 ? 0 : 1)) return NaN;
    const places = markAt < 0 ? 0 : end - markAt - 1;
    // One division of two exact numbers is rounded correctly.
    if (digits <= Number.MAX_SAFE_INTEGER && places <= 22) return digits / POWERS_OF_TEN[places];
    return markCode === POINT ? Number(text.slice(start, end)) : NaN;
  }

  plainTime(column: number): number {
    if (column >= this.width) return NaN;
    const text = this.#text;
    const at = this.#starts[column];
    let length = this.#ends[column] - at;
    if (length < 10) return NaN;
    const sign = text.charCodeAt(at + 4);
    if ((sign !== DASH && sign !== POINT && sign !== SLASH) || text.charCodeAt(at + 7) !== sign) return NaN;
    const year = twoDigits(text, at) * 100 + twoDigits(text, at + 2);
    const month = twoDigits(text, at + 5);
    const day = twoDigits(text, at + 8);
    if (year * 100 + month !== this.#monthDigits) {
      this.#monthDigits = year * 100 + month;
      this.#dayZero = dayTime(year, month, 1) / DAY - 1;
    }
    const midnight = day >= 1 && day <= 28 ? (this.#dayZero + day) * DAY : dayTime(year, month, day);
    if (length === 10) return midnight;

    if (text.charCodeAt(at + length - 1) === Z) length--;
    if (length === 23 && text.startsWith(".000", at + 19)) length = 19;
    if (length !== 16 && (length !== 19 || text.charCodeAt(at + 16) !== COLON)) return NaN;
    const gap = text.charCodeAt(at + 10);
    if ((gap !== SPACE && gap !== T) || text.charCodeAt(at + 13) !== COLON) return NaN;
    const hour = twoDigits(text, at + 11);
    const minute = twoDigits(text, at + 14);
    const second = length === 16 ? 0 : twoDigits(text, at + 17);
    return hour < 24 && minute < 60 && second < 60
      ? midnight + ((hour * 60 + minute) * 60 + second) * 1000
      : NaN;
  }
}

function twoDigits(text: string, at: number): number {
  const tens = text.charCodeAt(at) - ZERO;
  const ones = text.charCodeAt(at + 1) - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : NaN;
}
