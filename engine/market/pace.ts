import type { Market } from "./series.ts";
import { countBefore, DAY, dayOf, weekdayOf } from "./time.ts";
import { unionOfTimes } from "./union.ts";

const MOST_STEPS = 20_000;
const SATURDAY = 6;

/** Bars of a week or more: the longest step that counts as one, its usual length, and how many make a year. */
const SLOW_BARS = [
  { upTo: 10 * DAY, barLength: 7 * DAY, barsPerYear: 52 },
  { upTo: 20 * DAY, barLength: 14 * DAY, barsPerYear: 26 },
  { upTo: 45 * DAY, barLength: 30 * DAY, barsPerYear: 12 },
  { upTo: 75 * DAY, barLength: 61 * DAY, barsPerYear: 6 },
  { upTo: 135 * DAY, barLength: 91 * DAY, barsPerYear: 4 },
  { upTo: 270 * DAY, barLength: 183 * DAY, barsPerYear: 2 },
  { upTo: Infinity, barLength: 365 * DAY, barsPerYear: 1 },
];

const slowBar = (step: number) => (step > 5.5 * DAY ? SLOW_BARS.find(({ upTo }) => step <= upTo) : undefined);

/** The usual time from one bar to the next, whatever the nights, weekends and holidays. A day for one bar. */
export function barLengthOf(time: Float64Array): number {
  const count = Math.min(time.length - 1, MOST_STEPS);
  if (count < 1) return DAY;
  // The golden ratio spreads a sample evenly, and never falls into step with a session.
  const steps = new Float64Array(count).map((_, at) => {
    const bar = count < MOST_STEPS ? at : Math.floor(((at * 0.6180339887) % 1) * (time.length - 1));
    return time[bar + 1] - time[bar];
  });
  const step = steps.sort()[(count - 1) >> 1];
  if (step < 0.9 * DAY) return step;
  // A few daily bars may lie mostly across weekends.
  return (
    slowBar(step)?.barLength ??
    (count < 5 || steps[count >> 3] < 1.5 * DAY ? DAY : Math.round(step / DAY) * DAY)
  );
}

/** The yearly count and usual length of the bars of all symbols together. */
export function paceOf(times: Float64Array[]): Pick<Market, "barsPerYear" | "barLength"> {
  const time = unionOfTimes(times);
  // Symbols may stamp their weeks or months on different days, which would make the union look faster.
  const shortest = Math.min(...times.filter(({ length }) => length > 1).map(barLengthOf));
  const barLength = Number.isFinite(shortest) ? shortest : barLengthOf(time);
  const slow = slowBar(barLength);
  if (slow) return { barsPerYear: slow.barsPerYear, barLength };
  if (barLength > DAY) return { barsPerYear: (365 * DAY) / barLength, barLength };

  const barsByDay: number[] = [];
  let onSaturdays = 0;
  for (let first = 0; first < time.length;) {
    const next = countBefore(time, (dayOf(time[first]) + 1) * DAY);
    barsByDay.push(next - first);
    if (weekdayOf(time[first]) === SATURDAY) onSaturdays += next - first;
    first = next;
  }
  const sorted = Float64Array.from(barsByDay).sort();
  const perDay = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 || 1;
  // Where Saturdays trade like other days they hold a seventh of the bars. Half of that is the line.
  return { barsPerYear: perDay * (onSaturdays > time.length / 14 ? 365 : 252), barLength };
}
