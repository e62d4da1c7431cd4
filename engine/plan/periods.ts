import { addMonths, DAY, dayOf, weekdayOf } from "../market/time.ts";
import type { Period } from "./model.ts";

const MONTHS = { monthly: 1, quarterly: 3, yearly: 12 };

/** Weeks begin on Monday. */
function nextPeriod(time: number, period: Period): number {
  if (period === "daily") return (dayOf(time) + 1) * DAY;
  if (period === "weekly") return (dayOf(time) + 8 - weekdayOf(time)) * DAY;
  const date = new Date(dayOf(time) * DAY);
  return addMonths(date.setUTCDate(1), MONTHS[period] - (date.getUTCMonth() % MONTHS[period]));
}

/** The first bar of each period. */
export function periodStarts(time: Float64Array, period: Period): number[] {
  const starts: number[] = [];
  for (let bar = 0, next = -Infinity; bar < time.length; bar++) {
    if (time[bar] < next) continue;
    starts.push(bar);
    next = nextPeriod(time[bar], period);
  }
  return starts;
}
