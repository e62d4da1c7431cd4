import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, dayOf, isoTime, weekdayOf } from "#engine/market/time";
import { sameMarket, toProfile } from "#host/ledger/identity";
import { type Bar, coarser, overwritten, rescaled, toSeries, walk } from "../support/prices.ts";

const HOUR = DAY / 24;
const hourly = walk(1, 24 * 1500, HOUR);
const daily = coarser(hourly, dayOf);
const weekdays = daily.filter(({ time }) => weekdayOf(time) < 6);
const weekOf = (time: number) => dayOf(time) - weekdayOf(time);
const monthOf = (time: number) => isoTime(time).slice(0, 7);
const later = (bars: Bar[], shift: number) => bars.map((bar) => ({ ...bar, time: bar.time + shift }));
const withClose = (bars: Bar[], close: (bar: Bar, index: number) => number) =>
  bars.map((bar, index) => ({ ...bar, close: close(bar, index) }));

function bothWays(a: Bar[], b: Bar[]) {
  const [first, second] = [a, b].map((bars) => toProfile(toSeries(bars)));
  return [sameMarket(first, second), sameMarket(second, first)];
}

test.each<[string, Bar[], Bar[]]>([
  ["trimmed at both ends", daily, daily.slice(700, 900)],
  ["cut down to three bars", daily, daily.slice(700, 703)],
  [
    "adjusted for a split, and rounded to cents",
    daily,
    withClose(rescaled(daily, 1 / 7), ({ close }) => Number(close.toFixed(2))),
  ],
  [
    "adjusted for dividends",
    daily,
    withClose(daily, ({ close }, index) => close * 1.01 ** Math.floor(index / 63)),
  ],
  ["with all but its first tenth overwritten", daily, overwritten(daily, 150, 9)],
  [
    "with a vendor's noise",
    daily,
    withClose(daily, ({ close }, index) => close * (1 + 0.001 * Math.sin(index * index))),
  ],
  ["stamped a day late", daily, later(daily, DAY)],
  [
    "with its days ending six hours later",
    daily,
    coarser(later(hourly, -6 * HOUR), dayOf).map((bar) => ({ ...bar, time: dayOf(bar.time) * DAY })),
  ],
  ["in hourly bars", daily, hourly],
  ["as a week of hourly bars", daily, hourly.slice(24 * 900, 24 * 908)],
  ["in hourly bars of another time zone", hourly, later(hourly, 3 * HOUR)],
  ["in weeks stamped on Monday", weekdays, coarser(weekdays, weekOf)],
  ["in weeks stamped on Friday", weekdays, coarser(weekdays, weekOf, "last")],
  ["in weeks stamped at either end", coarser(weekdays, weekOf), coarser(weekdays, weekOf, "last")],
  ["in months stamped at the start", weekdays, coarser(weekdays, monthOf)],
  ["in months stamped at the end", weekdays, coarser(weekdays, monthOf, "last")],
])("a market is known again when %s", (_, original, copy) => {
  expect(bothWays(original, copy)).toEqual([true, true]);
});

test("markets that move together are still different markets", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 1e6 }), fc.constantFrom(3, 8, 30, 200, 1500), (seed, bars) => {
      const own = walk(seed, bars);
      // Their returns have a correlation of about 0.86.
      const kin = withClose(daily.slice(0, bars), ({ close }, index) => close * own[index].close ** 0.6);
      expect(bothWays(daily, kin)).toEqual([false, false]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a flat stretch, a shared drift or dates that never meet prove nothing", () => {
  const flatAtFirst = (seed: number) =>
    withClose(walk(seed, 400), ({ close }, index) => (index < 300 ? 100 : close));
  const drifting = (seed: number) =>
    withClose(walk(seed, 1500), ({ close }, index) => close ** 0.05 * 1.002 ** index);
  expect(bothWays(flatAtFirst(2), flatAtFirst(3))).toEqual([false, false]);
  expect(bothWays(drifting(2), drifting(3))).toEqual([false, false]);
  expect(bothWays(daily.slice(0, 500), daily.slice(600))).toEqual([false, false]);
});
