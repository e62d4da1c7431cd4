import { type Finding, Problem } from "#engine/problem";
import { BarList } from "./bar-list.ts";
import { hasDigits, isNumber, masked, parseNumber } from "./cells/numbers.ts";
import type { Source } from "./formats/open.ts";
import type { Row } from "./formats/table.ts";
import { ENCODING_ADVICE } from "./formats/text.ts";
import { nameOf } from "./layout/frame.ts";
import type { BarSource, Field, ReadingPlan } from "./layout/layout.ts";
import { isValueRole, meaningOf } from "./layout/vocabulary.ts";
import { LIMITS, tooLarge } from "./limits.ts";

/** `time` is the earliest that it concerns, so that the host can drop findings about the holdout. */
export type RowFinding = Finding & { time?: number };

/** What the files read so far have used of the limits. */
export interface Tally {
  bars: number;
  values: number;
}

const fail = (code: string, row: Row, text: string): never => {
  throw new Problem(code, `Row ${row.number} ${text}`);
};

/** Turns the rows of one table into bars, by symbol. The symbol "" is the file's own. */
export class RowReader {
  readonly lists = new Map<string, BarList>();
  readonly #source: Source;
  readonly #plan: ReadingPlan;
  readonly #tally: Tally;
  readonly #values: Float64Array;
  /** Numbers past this column mean that a cell was split in two. */
  readonly #width: number;
  #firstSkipped?: { time: number; row: number };
  /** A row with a price and no date. That is a total if it comes last, and a fault if bars follow. */
  #undated = 0;

  constructor(source: Source, plan: ReadingPlan, tally: Tally) {
    this.#source = source;
    this.#plan = plan;
    this.#tally = tally;
    this.#values = new Float64Array(Math.max(...plan.bars.map(({ fields }) => fields.length)));
    const { columns, labelRow } = plan.frame;
    const { separator } = source.table;
    const labelled = labelRow && (separator === "," || separator === " ");
    const last = columns.findLastIndex(
      ({ label, cells }) =>
        label || (!labelled && cells.filter((cell) => cell !== "").length * 2 > cells.length),
    );
    this.#width = separator ? last + 1 : Infinity;
  }

  get findings(): RowFinding[] {
    if (!this.#firstSkipped) return [];
    const { time, row } = this.#firstSkipped;
    const message = `${this.#source.file}: row ${row} has no closing price. Such rows are left out, never read as zero.`;
    return [{ code: "rows-without-price", level: "info", message, time }];
  }

  read(row: Row): void {
    const { frame, bars, symbolColumn } = this.#plan;
    if (row.number < frame.firstRow || (row.width <= 1 && row.cell(0) === "")) return;
    let time = NaN;
    for (let at = 0; at < bars.length; at++) {
      const source = bars[at];
      const { index, mark } = source.fields[0];
      const close = row.plainNumber(index, mark);
      if (Number.isNaN(close) && !hasDigits(row.cell(index))) {
        if (bars.length === 1 || at === 0) this.#skip(row, source);
        continue;
      }
      const name = symbolColumn === undefined ? source.name : String(row.cell(symbolColumn));
      const list = this.lists.get(name);
      if (Number.isNaN(time) || source.times !== bars[at - 1].times) {
        time = source.times.read(row, list?.lastTime ?? NaN, list?.newestFirst ?? false);
      }
      if (Number.isNaN(time)) this.#passOver(row, source);
      else this.#add(row, source, time, close, list ?? this.#newList(row, source, name));
    }
  }

  #add(row: Row, { fields }: BarSource, time: number, close: number, list: BarList): void {
    if (this.#undated) {
      throw new Problem(
        "bad-date",
        `Row ${this.#undated} has a price but no date. Give it its date, or delete it.`,
      );
    }
    if (row.width > this.#width) this.#checkSurplus(row);
    const values = this.#values;
    for (let at = 0; at < fields.length; at++) {
      const field = fields[at];
      const value = at === 0 ? close : row.plainNumber(field.index, field.mark);
      values[at] = value > 0 ? value : unusualValue(row, field, value);
    }
    if (row.width < this.#width && this.#source.table.separator) checkShortRow(row, fields, values);
    list.add(time, row.number, values);
    if (++this.#tally.bars > LIMITS.bars || (this.#tally.values += fields.length) > LIMITS.values) {
      throw tooLarge(
        `It passes the limit of ${LIMITS.bars / 1e6} million bars or ${LIMITS.values / 1e6} million values`,
      );
    }
  }

  #newList(row: Row, { fields }: BarSource, name: string): BarList {
    const { symbolColumn, bars } = this.#plan;
    const isLong = symbolColumn !== undefined;
    if (isLong && name === "")
      fail("no-symbol", row, "has a price but no symbol. Fill it in, or delete the row.");
    if (name.includes("\uFFFD"))
      fail("encoding", row, `has a symbol that is not UTF-8 text. ${ENCODING_ADVICE}`);
    if (this.lists.size >= LIMITS.columns)
      fail(
        "too-large",
        row,
        `passes the limit of ${LIMITS.columns} symbols. Check which column is the symbol.`,
      );
    const expected =
      isLong || bars.length > 1 ? 0 : Math.min(LIMITS.bars, Math.ceil(this.#source.table.rows * 1.1));
    const list = new BarList(this.#source.file, fields, expected);
    this.lists.set(name, list);
    return list;
  }

  /** A row with no close: a holiday, a dividend, a note or a repeated header. */
  #skip(row: Row, source: BarSource): void {
    const time = source.times.read(row, NaN, false);
    if (Number.isNaN(time)) return this.#passOver(row, source);
    const isEarliest = time < (this.#firstSkipped?.time ?? Infinity);
    if (isEarliest && this.#plan.bars.length === 1) this.#firstSkipped = { time, row: row.number };
  }

  /** A row with no time that can be read. It is passed over only if it is plainly not a bar. */
  #passOver(row: Row, { times, fields }: BarSource): void {
    const { date, clock } = times.columns;
    const written = [...date, ...(clock === undefined ? [] : [clock])]
      .map((at) => row.cell(at))
      .join(" ")
      .trim();
    const hasPrice = isNumber(row.cell(fields[0].index));
    if (/^\d+[-./]\d|^\d{6}/.test(written) || (hasPrice && /\d/.test(written))) {
      // A cell that runs on into prices must not show them.
      const shown = /^[\d\s:T/-]{6,19}$|^\d+\.\d+\.\d+[\s\d:]{0,9}$/.test(written)
        ? `"${written}"`
        : masked(written);
      fail(
        "bad-date",
        row,
        `has ${shown} for its date, which cannot be read like the others (${times.readAs}). Correct it, with a four-digit year, or set "dateOrder".`,
      );
    }
    if (hasPrice) this.#undated ||= row.number;
    const moved = fields.find(({ index, label }) => {
      const sense = meaningOf(String(row.cell(index)))?.sense;
      return isValueRole(sense) && label !== "" && sense !== meaningOf(label)?.sense;
    });
    if (moved && fields.length > 2 && isValueRole(meaningOf(String(row.cell(fields[0].index)))?.sense)) {
      fail(
        "several-tables",
        row,
        "begins another table with its columns in a different order. Save each table as its own file.",
      );
    }
  }

  #checkSurplus(row: Row): void {
    for (let at = this.#width; at < row.width; at++) {
      if (!isNumber(row.cell(at))) continue;
      fail(
        "ragged-row",
        row,
        `has more cells than the table's ${this.#width} columns, as when numbers with commas are not in quotes. Export it with semicolons or quotes, or label every column.`,
      );
    }
  }
}

/** Any cell but a plain number above zero. A blank, or a word in place of a number, is NaN. */
function unusualValue(row: Row, field: Field, plain: number): number {
  const cell = plain === 0 ? 0 : row.cell(field.index);
  const value = parseNumber(cell, field.mark);
  if (value > 0 || field.role === "extra" || !hasDigits(cell)) return value;
  const place = `in ${nameOf(field)}`;
  if (Number.isNaN(value)) {
    const advice = String(cell).includes("\uFFFD")
      ? ENCODING_ADVICE
      : isNumber(cell)
        ? 'Its decimal mark differs from the rows above. Correct it, or set "decimal".'
        : "Correct it, or leave it blank.";
    fail("bad-number", row, `has ${masked(cell)} ${place}, which cannot be read as a number. ${advice}`);
  }
  if (field.role === "volume") return value;
  return fail(
    "bad-price",
    row,
    `has a price of zero or less ${place}, so no return can be worked out. Correct it, leave it blank, or give the column the role "ignore" in "columns".`,
  );
}

/** A row may leave off its last cells. One that lost a cell in the middle has its prices shifted. */
function checkShortRow(row: Row, fields: Field[], values: Float64Array): void {
  const [high, low] = ["high", "low"].map((role) => values[fields.findIndex((field) => field.role === role)]);
  if (values[0] > high * 1.05 || values[0] < low * 0.95 || low > high) {
    fail(
      "ragged-row",
      row,
      "has fewer cells than the others, and its prices don't fit together. Correct it, or delete it.",
    );
  }
}
