import { Problem } from "#engine/problem";
import { dateStyleOf, splitStamp } from "../cells/dates.ts";
import { hasDigits, isMissing, isNumber, masked } from "../cells/numbers.ts";
import type { Cell, Table } from "../formats/table.ts";
import { isValueRole, type Meaning, meaningOf } from "./vocabulary.ts";

export interface Column {
  index: number;
  /** Empty where the file names none. */
  label: string;
  meaning?: Meaning;
  /** Its cells in the first rows of bars. */
  cells: Cell[];
  kind: "date" | "clock" | "number" | "text" | "blank";
}

/** Where the table lies among titles and notes. Rows are counted from 1. */
export interface Frame {
  firstRow: number;
  /** 0 with no header. */
  labelRow: number;
  columns: Column[];
  /** The other rows above the bars, nearest to the labels first. One of them may name symbols. */
  otherHeaders: string[][];
}

export const mostly = <T>(items: T[], test: (item: T, at: number) => unknown, share = 0.5): boolean =>
  items.filter(test).length > share * items.length;

/** A few items spread over the list, which are enough to tell what it holds. */
export const someOf = <T>(items: T[], count = 20): T[] =>
  items.filter((_, at) => at % Math.ceil(items.length / count) === 0);

export const nameOf = ({ index, label }: Pick<Column, "index" | "label">): string =>
  label ? `"${label}"` : `column ${index + 1}`;

function kindOf(cells: Cell[]): Column["kind"] {
  const filled = someOf(cells.filter((cell) => !isMissing(cell)));
  if (filled.length === 0) return "blank";
  if (mostly(filled, isNumber)) return "number";
  if (mostly(filled, (cell) => /^(?:1899.*)?$/.test(splitStamp(String(cell)).day))) return "clock";
  return mostly(filled, (cell) => dateStyleOf(cell) === "written") ? "date" : "text";
}

/** The column whose dates mark the rows of bars. It is not always the one that they are read from. */
function markingColumn(rows: Cell[][]): number {
  const filled = rows.filter((cells) => cells.filter(hasDigits).length > 1);
  const styles = someOf(filled, 12).map((cells) => cells.map(dateStyleOf));
  const width = Math.max(0, ...styles.map(({ length }) => length));
  const first = (test: (style?: string) => unknown): number =>
    Array.from({ length: width }).findIndex((_, at) => mostly(styles, (row) => test(row[at]), 0.4));
  const written = first((style) => style === "written");
  return written < 0 ? first(Boolean) : written;
}

function noTable({ sample }: Table): Problem {
  const at = sample.findLastIndex((cells) => cells.some(hasDigits));
  const example = at < 0 ? "" : ` Row ${at + 1} begins ${masked(sample[at].find((cell) => cell !== "")!)}.`;
  return new Problem(
    "no-table",
    `It has no rows with a date in one column and a price in another.${example} Give each its own column, and write dates like 2024-01-31.`,
  );
}

const textOf = (cells: Cell[]): string[] => cells.map((cell) => String(cell).replace(/\s+/g, " "));

/** How many different known labels a row has, or 0 if they are too few of it to be more than tickers. */
function knownLabels(cells: Cell[]): number {
  const labels = new Set(textOf(cells).filter(Boolean));

  const known = [...labels].filter((label) => meaningOf(label)?.owner === "").length;
  return known * 4 > labels.size ? known : 0;
}

export function findFrame(table: Table): Frame {
  // pandas numbers the columns of a table that has no labels.
  const isNumbering = (cells: Cell[]): boolean => /^,?0,1,2\b/.test(cells.slice(0, 5).join());
  const sample = table.sample.map((cells, at) => (at === 0 && isNumbering(cells) ? [] : cells));
  // A summary above the table may have dates and numbers too, so a clear header is looked for first.
  const known = sample.map((cells) =>
    cells.some((cell) => /^-?\d[\d.,/-]*$/.test(String(cell))) ? 0 : knownLabels(cells),
  );
  const most = Math.max(3, ...known);
  const from = known.indexOf(most) + 1;
  const marking = markingColumn(sample.slice(from));
  const isDated = (cells: Cell[]): boolean => dateStyleOf(cells[marking] ?? "") !== undefined;
  const isBar = (cells: Cell[]): boolean =>
    isDated(cells) && cells.some((cell, at) => at !== marking && isNumber(cell));
  const firstBar = sample.findIndex((cells, at) => at >= from && isBar(cells));
  if (firstBar < 0) throw noTable(table);

  const bars = sample.slice(firstBar).filter((cells) => hasDigits(cells[marking] ?? ""));
  const width = Math.max(...sample.map(({ length }) => length));
  const columns = Array.from({ length: width }, (_, index): Column => {
    const cells = bars.map((row) => row[index] ?? "");
    return { index, label: "", cells, kind: kindOf(cells) };
  });
  const numeric = columns.filter(({ kind, index }) => kind === "number" && index !== marking);
  const holdsNumbers = (cells: Cell[]): boolean =>
    mostly(numeric, ({ index }) => isNumber(cells[index] ?? ""));

  const above = sample.slice(0, firstBar).map(textOf);
  const scores = above.map((cells, at) => {
    if (at + 1 === from) return Infinity;
    const labels = numeric.map(({ index }) => cells[index] ?? "").filter(Boolean);
    const overDates = cells[marking] ?? "";
    // Labels that are all numbers are tickers only if they are whole, and have a word over the dates.
    const isData = holdsNumbers(cells) && (hasDigits(overDates) || labels.some((label) => /\D/.test(label)));
    if (isDated(cells) || isData || labels.length * 2 < numeric.length) return 0;
    const prices = labels.filter((label) => isValueRole(meaningOf(label)?.sense) && !meaningOf(label)?.owner);
    return (
      (prices.length * 2 >= labels.length ? prices.length * 1000 : 0) +
      new Set(labels).size +
      knownLabels([overDates]) / 2
    );
  });
  const best = Math.max(0.1, ...scores);
  const labelAt = scores.lastIndexOf(best);

  // A first bar whose date is mistyped or whose prices are blank is still part of the table.
  const start = sample.findIndex((cells, at) => {
    if (at <= labelAt) return false;
    const hasWord = /^\D+$/.test(String(cells[marking] ?? ""));
    return at === firstBar || (labelAt >= 0 && isDated(cells)) || (!hasWord && holdsNumbers(cells));
  });
  const otherHeaders =
    labelAt < 0 ? [] : [...above.slice(labelAt + 1, start), ...above.slice(0, labelAt).reverse()];
  labelColumns(columns, above[labelAt] ?? [], above.slice(labelAt + 1, labelAt < 0 ? 0 : start));
  if (
    table.separator === " " &&
    columns.some(({ label, cells }) => label && cells.every((cell) => cell === ""))
  ) {
    throw new Problem(
      "ragged-row",
      `Row ${labelAt + 1} has more labels than there are columns, since spaces part both. Separate the columns with commas or tabs.`,
    );
  }
  return { firstRow: start + 1, labelRow: labelAt + 1, columns, otherHeaders };
}

function labelColumns(columns: Column[], labels: string[], rowsBelow: string[][]): void {
  // R writes no label at all over its row names.
  const lacksFirst = labels.length === columns.length - 1 && columns.at(-1)!.kind !== "blank";
  const firstSense = meaningOf(labels[0] ?? "")?.sense;
  const isShifted =
    lacksFirst &&
    (columns[0].kind === "date"
      ? isValueRole(firstSense)
      : firstSense === "date" && columns[1].kind === "date");
  for (const column of columns) {
    const label = labels[column.index - Number(isShifted)] ?? "";
    const below = rowsBelow
      .map((cells) => cells[column.index] ?? "")
      .find((cell) => meaningOf(cell)?.sense === "date");
    column.label = below ?? label;
    column.meaning = meaningOf(column.label);
  }
}
