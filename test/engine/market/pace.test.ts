import { expect, test } from "vitest";
import { barLengthOf, paceOf } from "#engine/market/pace";
import { addMonths, DAY, weekdayOf } from "#engine/market/time";

const HOUR = DAY / 24;
const MONDAY = Date.UTC(2024, 0, 1);
const every = (step, count, from = MONDAY) =>
  Float64Array.from({ length: count }, (_, at) => from + at * step);
const months = (step, count) => Float64Array.from({ length: count }, (_, at) => addMonths(MONDAY, at * step));
const onWeekdays = (time) => weekdayOf(time) <= 5;
const inSession = (time) => onWeekdays(time) && time % DAY >= 14.5 * HOUR && time % DAY < 21 * HOUR;
const inFxWeek = (time) => onWeekdays(time + 2 * HOUR);

test.each([
  ["daily stocks", [every(DAY, 400).filter(onWeekdays)], 252, DAY],
  ["daily coins", [every(DAY, 400)], 365, DAY],
  ["stocks with coins", [every(DAY, 400).filter(onWeekdays), every(DAY, 400)], 365, DAY],
  ["daily FX with Sundays", [every(DAY, 400).filter((time) => weekdayOf(time) !== 6)], 252, DAY],
  ["hourly coins", [every(HOUR, 2400)], 8760, HOUR],
  ["hourly FX", [every(HOUR, 2400).filter(inFxWeek)], 24 * 252, HOUR],
  [
    "hourly FX that runs into Saturday",
    [every(HOUR, 2400).filter((time) => onWeekdays(time - 6 * HOUR))],
    24 * 252,
    HOUR,
  ],
  ["minutes of a session", [every(60_000, 144_000).filter(inSession)], 390 * 252, 60_000],
  [
    "weeks stamped on different days",
    [every(7 * DAY, 50), every(7 * DAY, 50, MONDAY + 4 * DAY)],
    52,
    7 * DAY,
  ],
  ["months", [months(1, 30)], 12, 30 * DAY],
  ["quarters", [months(3, 5)], 4, 91 * DAY],
  ["years", [months(12, 2)], 1, 365 * DAY],
  ["a Friday and a Monday", [every(3 * DAY, 2, MONDAY + 4 * DAY)], 252, DAY],
  ["one bar", [every(DAY, 1)], 252, DAY],
  ["no bars", [], 252, DAY],
])("finds the pace of %s", (_, times, barsPerYear, barLength) => {
  expect(paceOf(times)).toEqual({ barsPerYear, barLength });
});

test("tells three-day bars from daily ones", () => {
  expect(barLengthOf(every(3 * DAY, 30))).toBe(3 * DAY);
});
