import { addMonths, barEnd, DAY, weekdayOf } from "./time.ts";

export interface Clock {
  time: Float64Array;
  barLength: number;
}

/** Vendors stamp a weekly or monthly bar at either end, so only a stamp at its period's start is trusted to be one. */
function earliestClose(time: number, barLength: number): number {
  if (barLength <= DAY) return time + barLength;
  if (barLength < 28 * DAY) return time + (weekdayOf(time) === 1 ? barLength : DAY);
  const day = new Date(time).getUTCDate();
  return day <= 4 ? addMonths(time - (day - 1) * DAY, 1) : time + DAY;
}

/** For each bar of `own`, the last bar of `other` that is complete and published by its close, or -1. */
export function knownBars(own: Clock, other: Clock, delay: number): Int32Array {
  const alike = own.barLength === other.barLength;
  const known = new Int32Array(own.time.length);
  const publishedAt = (bar: number) =>
    (alike ? other.time[bar] : barEnd(other.time[bar], other.barLength)) + delay;
  for (let bar = 0, next = 0; bar < known.length; bar++) {
    const now = alike ? own.time[bar] : earliestClose(own.time[bar], own.barLength);
    while (next < other.time.length && publishedAt(next) <= now) next++;
    known[bar] = next - 1;
  }
  return known;
}
