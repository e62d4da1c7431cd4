import type { RawSeries } from "#engine/market/series";
import { Problem } from "#engine/problem";
import { formatTime } from "#engine/view/format";
import type { BarList } from "./bar-list.ts";
import type { RowFinding } from "./rows.ts";

/** One column of all the lists end to end. It takes the place of theirs, so that both are not held at once. */
function takeColumn(lists: BarList[], total: number, indexIn: (list: BarList) => number): Float64Array {
  const joined = new Float64Array(total);
  let at = 0;
  for (const list of lists) {
    const index = indexIn(list);
    if (index < 0) joined.fill(NaN, at, at + list.count);
    else {
      joined.set(list.columns[index].subarray(0, list.count), at);
      list.columns[index] = new Float64Array(0);
    }
    at += list.count;
  }
  return joined;
}

/** The indexes of the bars, oldest first. Null if they are already so, with no time repeated. */
function timeOrder(time: Float64Array): Uint32Array | null {
  let rising = 1;
  while (rising < time.length && time[rising] > time[rising - 1]) rising++;
  if (rising >= time.length) return null;
  // A plain array sorts runs in linear time, and most files are a few long runs.
  return Uint32Array.from(Array.from(time.keys()).sort((a, b) => time[a] - time[b]));
}

function placeOf(lists: BarList[], index: number): string {
  let at = index;
  const list = lists.find(({ count }) => (at -= count) < 0)!;
  return `row ${list.columns[1][at + list.count]} of ${list.file}`;
}

/** One symbol's bars from every file, in order of time, with identical bars merged. */
export function mergeBars(name: string, lists: BarList[]): { series: RawSeries; findings: RowFinding[] } {
  const total = lists.reduce((sum, { count }) => sum + count, 0);
  const time = takeColumn(lists, total, () => 0);
  const order = timeOrder(time);
  const repeats = (at: number): boolean => at > 0 && time[order![at]] === time[order![at - 1]];
  const kept = order?.filter((_, at) => !repeats(at));

  function arrange(column: Float64Array, mustAgree: boolean): Float64Array {
    if (!order || !kept) return column;
    const arranged = new Float64Array(kept.length);
    for (let at = 0, bar = -1; at < order.length; at++) {
      const value = column[order[at]];
      if (!repeats(at)) arranged[++bar] = value;
      else if (Number.isNaN(arranged[bar])) arranged[bar] = value;
      else if (mustAgree && Math.abs(value - arranged[bar]) > 1e-9 * Math.abs(value)) {
        throw new Problem(
          "conflicting-bars",
          `${name} has two different bars at ${formatTime(time[order[at]])}: ${placeOf(lists, kept[bar])} and ${placeOf(lists, order[at])}. Delete one. If they differ by symbol or time of day, give that column its role in "columns"; if clocks went back, set "timeZone".`,
        );
      }
    }
    return arranged;
  }

  const series: RawSeries = { name, time: arrange(time, false), close: time, extras: new Map() };
  const roles = new Map(lists.flatMap(({ fields }) => fields.map((field) => [field.name, field.role])));
  for (const [field, role] of roles) {
    const joined = takeColumn(lists, total, ({ fields }) => {
      const at = fields.findIndex((other) => other.name === field);
      return at < 0 ? at : at + 2;
    });
    const column = arrange(joined, role !== "extra");
    if (role === "extra") series.extras.set(field, column);
    else Object.assign(series, { [role]: column });
  }

  const repeated = order && kept!.length < total ? order.find((_, at) => repeats(at)) : undefined;
  if (repeated === undefined) return { series, findings: [] };
  const message = `Identical bars were merged, the first of them in ${name} at ${formatTime(time[repeated])}.`;
  return { series, findings: [{ code: "duplicates-merged", level: "info", message, time: time[repeated] }] };
}
