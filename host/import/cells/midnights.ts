// Many vendors write a daily bar's local midnight as an instant of UTC, and state no zone.
import { DAY, dayOf, weekdayOf } from "#engine/market/time";
import { chosenZone } from "./zones.ts";

/** `opens` marks a midnight at which sessions elsewhere really open, as currencies do at 21:00 or 22:00 UTC. */
const MARKETS = [
  { name: "America/New_York" },
  { name: "America/Chicago" },
  { name: "America/Sao_Paulo" },
  { name: "Europe/London" },
  { name: "Europe/Berlin", opens: true },
  { name: "Europe/Athens", opens: true },
  { name: "Europe/Moscow", opens: true },
  { name: "Asia/Kolkata" },
  { name: "Asia/Bangkok" },
  { name: "Asia/Shanghai" },
  { name: "Asia/Tokyo" },
  { name: "Australia/Sydney" },
];

/** Enough to show a few weekends, and so that the dates are trading days. */
const FEWEST_DAYS = 15;
const FRIDAY = 5;

export const clockOf = (time: number): number => time - dayOf(time) * DAY;

const weekendShare = (times: number[]): number =>
  times.filter((time) => weekdayOf(time) > FRIDAY).length / times.length;

/**
 * The zone whose midnights these distinct instants are, if any. It is `certain` where they follow its summer time,
 * or fall on Sundays in UTC and on weekdays there. The latest may be today's unfinished bar.
 */
export function zoneOfMidnights(instants: number[]): { name: string; certain: boolean } | undefined {
  const times = instants.toSorted((a, b) => a - b).slice(0, -1);
  if (times.length < 2 || times.every((time) => clockOf(time) === 0)) return undefined;
  for (const { name, opens } of MARKETS) {
    const zone = chosenZone(name);
    if (!times.every((time) => clockOf(time + zone(time)) === 0)) continue;
    const [inUtc, there] = [weekendShare(times), weekendShare(times.map((time) => time + zone(time)))];
    // Bars stamped at their close, Monday to Friday, would spill into Saturday.
    if (inUtc === 0 && there > 0.1) return undefined;
    const followsClocks = new Set(times.map(clockOf)).size > 1;
    const mendsWeekdays = times.length >= FEWEST_DAYS && inUtc > 0.1 && there < 0.03;
    return { name, certain: !opens && (followsClocks || mendsWeekdays) };
  }
  return undefined;
}
