import type { ReadingSettings } from "#engine/market/reading";
import { Problem } from "#engine/problem";
import { masked, parseNumber } from "../cells/numbers.ts";
import type { Cell, DecimalMark } from "../formats/table.ts";
import { type Column, mostly, nameOf } from "./frame.ts";
import { checkPricesIntact } from "./ruined.ts";

const reads = (cell: Cell, mark: DecimalMark): boolean => !Number.isNaN(parseNumber(cell, mark));

/** Above zero where more cells need a decimal point, below where more need a comma. */
function leaning({ cells }: Column): number {
  let lean = 0;
  for (const cell of cells) {
    if (typeof cell === "string" && /[.,]/.test(cell))
      lean += Number(reads(cell, ".")) - Number(reads(cell, ","));
    if (Math.abs(lean) > 10) break;
  }
  return Math.sign(lean);
}

/** Every number is like 1,234 or like 1.234, so only the habits of the file can tell. */
function markByHabit(columns: Column[], prices: Column[], separator?: string): DecimalMark {
  const hasMark = (cell: Cell): boolean => typeof cell === "string" && /\d[.,]\d/.test(cell);
  const column = prices.find(({ cells }) => cells.some(hasMark));
  const example = column?.cells.find(hasMark);
  if (!column || example === undefined)
    return separator === ";" && columns.some(({ cells }) => cells.some((cell) => String(cell).includes(",")))
      ? ","
      : ".";
  const mark = String(example).includes(",") ? "," : ".";
  const neverGroups = columns.some(({ cells }) => cells.some((cell) => /^\d{4,}$/.test(String(cell))));
  const hasWholePrices = column.cells.some((cell) => /^\d{3}$/.test(String(cell)));
  if (!hasWholePrices && (mark === "." ? separator !== ";" || neverGroups : separator === ";" && neverGroups))
    return mark;
  throw new Problem(
    "ambiguous-number",
    `Prices such as ${masked(example)} in ${nameOf(column)} are ambiguous: the mark may stand before decimals or between thousands, and no other number tells. Set "decimal" to point or comma.`,
  );
}

/** A column's own cells decide its decimal mark. One such as 119.380 throughout goes by the other columns. */
export function decimalMarks(
  columns: Column[],
  prices: Column[],
  { decimal }: ReadingSettings,
  file: { separator?: string; firstRow: number },
): (column: Column) => DecimalMark {
  if (decimal) return () => (decimal === "comma" ? "," : ".");
  const inTicks = prices.find(({ cells }) =>
    mostly(cells, (cell) => /^\d{2,3}'[0-3]\d\d$/.test(String(cell)), 0.9),
  );
  if (inTicks) {
    throw new Problem(
      "ambiguous-number",
      `The prices in ${nameOf(inTicks)} look like points and 32nds. Export them as decimals, or set "decimal" if the apostrophe marks thousands.`,
    );
  }
  const leanings = new Map(columns.map((column) => [column, leaning(column)]));
  const total = (some: Column[]): number => some.reduce((sum, column) => sum + leanings.get(column)!, 0);
  const lean = total(prices) || total(columns);
  const usual = lean ? (lean > 0 ? "." : ",") : markByHabit(columns, prices, file.separator);
  const markOf = (column: Column): DecimalMark =>
    leanings.get(column) ? (leanings.get(column)! > 0 ? "." : ",") : usual;
  checkPricesIntact(prices, markOf, file.firstRow);
  return markOf;
}
