// Tells open, high, low and close apart by how they behave, where no label says.
import { parseNumber } from "../cells/numbers.ts";
import { type Column, mostly } from "./frame.ts";
import type { ValueRole } from "./vocabulary.ts";

/** Only sizes relative to each other matter here, so either decimal mark will do if it reads every cell. */
function valuesOf({ cells }: Column): number[] {
  const [point, comma] = ([".", ","] as const).map((mark) => cells.map((cell) => parseNumber(cell, mark)));
  return comma.filter(Number.isNaN).length < point.filter(Number.isNaN).length ? comma : point;
}

const rowsOf = (columns: Column[]): number[][] => {
  const values = columns.map(valuesOf);
  return values[0]
    .map((_, row) => values.map((column) => column[row]))
    .filter((row) => row.every((value) => value > 0));
};

/** The four columns as open, high, low and close, if one is always the highest and another the lowest. */
function asBar(four: Column[], newestFirst: boolean, strict: boolean): Column[] | undefined {
  const rows = rowsOf(four);
  if (newestFirst) rows.reverse();
  const holds = (pick: (...values: number[]) => number) => (at: number) =>
    mostly(rows, (row) => row[at] === pick(...row), 0.85);
  const high = [1, 2, 0, 3].find(holds(Math.max));
  const low = [2, 3, 1, 0].filter((at) => at !== high).find(holds(Math.min));
  if (high === undefined || low === undefined || !mostly(rows, (row) => row[high] < 2 * row[low]))
    return undefined;

  let [open, close] = [0, 1, 2, 3].filter((at) => at !== high && at !== low);
  // Four separate markets keep their order from day to day. Bars rise and fall.
  const rises = rows.map((row) => row[close] > row[open]);
  const turns = mostly(rises, (rose, at) => at > 0 && rose !== rises[at - 1], 0.2);
  if (strict && !(rows.length >= 8 && turns)) return undefined;

  // A bar opens near where the one before it closed.
  const gaps = (first: number, last: number): number[] =>
    rows.slice(1).map((row, at) => Math.abs(row[first] - rows[at][last]));
  const [asWritten, swapped] = [gaps(open, close), gaps(close, open)];
  if (rows.length >= 8 && mostly(swapped, (gap, at) => gap < asWritten[at], 0.7))
    [open, close] = [close, open];
  return [open, high, low, close].map((at) => four[at]);
}

/** An adjusted close moves in step with the close on nearly every bar. */
function follows(close: Column, other: Column): boolean {
  const ratios = rowsOf([close, other]).map(([price, value]) => value / price);
  return (
    ratios.length > 2 && mostly(ratios.slice(1), (ratio, at) => Math.abs(ratio / ratios[at] - 1) < 2e-3, 0.9)
  );
}

/** A volume or a return is zero, negative, or jumps about as no price does. */
export function movesLikePrice(column: Column): boolean {
  const values = valuesOf(column).filter((value) => !Number.isNaN(value));
  return !mostly(values.slice(1), (value, at) => !(Math.abs(value / values[at] - 1) < 0.1));
}

/** Whether two columns may be one price, split at its decimal comma. */
const maySplit = (whole: Column, decimals: Column): boolean =>
  valuesOf(whole).every(Number.isInteger) && decimals.cells.every((cell) => /^\d{0,6}$/.test(String(cell)));

/** `strict` is for labelled columns, which could also be the closes of several symbols. */
export function rolesByShape(
  numeric: Column[],
  newestFirst: boolean,
  strict: boolean,
): Map<Column, ValueRole> | undefined {
  const [close, volume] = numeric;
  if (!strict && numeric.length === 1) return new Map([[close, "close"]]);
  if (
    !strict &&
    numeric.length === 2 &&
    movesLikePrice(close) &&
    !movesLikePrice(volume) &&
    !maySplit(close, volume)
  ) {
    return new Map([
      [close, "close"],
      [volume, "volume"],
    ]);
  }
  for (let first = 0; first + 4 <= numeric.length && first < 3; first++) {
    const bar = asBar(numeric.slice(first, first + 4), newestFirst, strict);
    if (!bar) continue;
    const roles = new Map(
      (["open", "high", "low", "close"] as const).map((role, at): [Column, ValueRole] => [bar[at], role]),
    );
    const rest = numeric.slice(first + 4, first + 6);
    const tracking = rest.filter((column) => follows(bar[3], column));
    // Only beside the bar or its volume, as the last column, is it surely not an average price.
    if (tracking.length === 1 && numeric.length === first + 6 && isAdjusted(bar, tracking[0]))
      roles.set(tracking[0], "adjustedClose");
    const traded = rest.find((column) => !tracking.includes(column) && !liesWithin(column, bar[2], bar[1]));
    if (traded) roles.set(traded, "volume");
    return roles;
  }
  return undefined;
}

/** An average price lies inside the bar and off its close. An adjusted one is the close, or lies apart. */
const isAdjusted = ([, high, low, close]: Column[], other: Column): boolean =>
  !mostly(
    rowsOf([high, low, close, other]),
    ([top, bottom, last, value]) => value !== last && value <= top && value >= bottom,
    0.9,
  );

/** Whether the closes lie between the lows and the highs. */
export const liesWithin = (close: Column, low: Column, high: Column): boolean =>
  mostly(rowsOf([close, low, high]), ([last, bottom, top]) => last >= bottom && last <= top, 0.9);
