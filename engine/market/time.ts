export const DAY = 86_400_000;

/** From `from` up to, but not including, `to`: bar indexes or milliseconds, as the owner says. */
export interface Span {
  from: number;
  to: number;
}

/** How many of the rising values are below `limit`: the index of the first at or past it. */
export function countBefore(rising: ArrayLike<number>, limit: number): number {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const dayOf = (time: number): number => Math.floor(time / DAY);

/** Monday is 1 and Sunday 7. */
export const weekdayOf = (time: number): number => ((((dayOf(time) + 3) % 7) + 7) % 7) + 1;

export const isoTime = (time: number): string => new Date(time).toISOString();

/** The same day and hour so many months on, or that month's last day where it has no such day. */
export function addMonths(time: number, months: number): number {
  const date = new Date(time);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  return date.setUTCDate(Math.min(day, date.getUTCDate()));
}

/** When a bar that opens at `time` is complete. Months differ in length, so they go by the calendar. */
export function barEnd(time: number, barLength: number): number {
  return barLength < 28 * DAY ? time + barLength : addMonths(time, Math.round(barLength / (30.44 * DAY)));
}

const TYPED_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** An ISO date or time from a setting, in UTC unless it states an offset. NaN if it is not one. */
export function parseTime(text: string): number {
  const [, date, clock = "00:00", zone = "Z"] = TYPED_TIME.exec(text.trim()) ?? [];
  const midnight = Date.parse(`${date}T00:00Z`);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(midnight) || !isoTime(midnight).startsWith(date)) return NaN;
  return Date.parse(`${date}T${clock}${zone}`);
}
