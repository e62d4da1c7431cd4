import { DAY, dayOf, weekdayOf } from "../../market/time.ts";
import type { Kernel } from "../expression.ts";

/** Asks the calendar once a month, since the bars in between only count days on from its first. */
function dateField(field: (year: number, month: number) => number, perDay: number): Kernel {
  return (out, [time]) => {
    for (let i = 0; i < out.length;) {
      const date = new Date(dayOf(time[i]) * DAY);
      const value = field(date.getUTCFullYear(), date.getUTCMonth() + 1);
      const firstDay = dayOf(date.setUTCDate(1));
      const nextMonth = date.setUTCMonth(date.getUTCMonth() + 1);
      do out[i] = value + perDay * (dayOf(time[i]) - firstDay);
      while (++i < out.length && time[i] < nextMonth);
    }
  };
}

export const year = dateField((value) => value, 0);

export const month = dateField((_year, value) => value, 0);

export const day = dateField(() => 1, 1);

export const weekday: Kernel = (out, [time]) => {
  for (let i = 0; i < out.length; i++) out[i] = weekdayOf(time[i]);
};

export const hour: Kernel = (out, [time]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.floor(time[i] / 3_600_000) - 24 * dayOf(time[i]);
};

export const minute: Kernel = (out, [time]) => {
  for (let i = 0; i < out.length; i++)
    out[i] = Math.floor(time[i] / 60_000) - 60 * Math.floor(time[i] / 3_600_000);
};
