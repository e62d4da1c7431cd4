// What a spreadsheet does to a file of another locale, which no setting can undo.
import { Problem } from "#engine/problem";
import { masked, parseNumber } from "../cells/numbers.ts";
import type { DecimalMark } from "../formats/table.ts";
import { type Column, nameOf } from "./frame.ts";

const ruined = (cause: string): Problem =>
  new Problem(
    "ruined-by-spreadsheet",
    `${cause}. Download the file again, and don't save it from a spreadsheet.`,
  );

export function checkDatesIntact(date: Column): void {
  const texts = date.cells.map(String);
  if (texts.every((text) => /^\d(?:[.,]\d{0,5})?E\+\d+$/i.test(text))) {
    throw ruined(`A spreadsheet has rounded the times in ${nameOf(date)} to the form ${masked(texts[0])}`);
  }
  // It converts the dates that it can read its own way round, and leaves the rest as text.
  const converted = texts.flatMap((text) => /^\d{4}-\d\d-(\d\d)/.exec(text)?.[1] ?? []);
  const left = texts.flatMap(
    (text) =>
      /^(\d\d?)[-./](\d\d?)[-./]\d/
        .exec(text)
        ?.slice(1)
        .map(Number)
        .sort((a, b) => b - a)[0] ?? [],
  );
  if (
    converted.length > 1 &&
    left.length > 0 &&
    converted.every((day) => Number(day) <= 12) &&
    left.every((day) => day > 12)
  ) {
    throw ruined(
      `A spreadsheet has converted only some dates in ${nameOf(date)}, and swapped their day and month`,
    );
  }
}

/** It takes 147.488006 for a whole number, and shows it as 147.488.006. */
export function checkPricesIntact(
  prices: Column[],
  markOf: (column: Column) => DecimalMark,
  firstRow: number,
): void {
  const ofOneBar = prices.length <= 5 ? prices.filter(({ meaning }) => meaning) : [];
  for (const column of prices) {
    const at = column.cells.findIndex((cell, row) => {
      if (!/^\d+([.,])\d{3}(?:\1\d{3})+$/.test(String(cell))) return false;
      const size = Number(String(cell).replace(/\D/g, ""));
      return (
        size >= 1e12 || ofOneBar.some((other) => parseNumber(other.cells[row], markOf(other)) * 50 < size)
      );
    });
    if (at < 0) continue;
    throw ruined(
      `Row ${firstRow + at} has ${masked(column.cells[at])} in ${nameOf(column)}: a spreadsheet has lost the decimal mark`,
    );
  }
}
