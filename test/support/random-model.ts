import fc from "fast-check";
import { keepBars, marketOf, randomSeries } from "./markets.ts";

export const BARS = 400;

const side = fc.constantFrom(
  "close",
  "open",
  "sma(close, p)",
  "ema(close, q)",
  "lag(highest(high, q), 1)",
  "lag(close, p)",
  "wma(low, 30)",
);

const comparison = fc.oneof(
  fc.tuple(side, fc.constantFrom(">", "<", ">=", "<="), side).map((parts) => parts.join(" ")),
  fc
    .tuple(fc.constantFrom("crossover", "crossunder"), side, side)
    .map(([name, a, b]) => `${name}(${a}, ${b})`),
  fc.constantFrom("rsi(close, p + 1) < 20 + q", "weekday == 3", "close > 0"),
);

const condition = fc.oneof(
  comparison,
  comparison.map((inner) => `not (${inner})`),
  fc.tuple(comparison, fc.constantFrom("and", "or"), comparison).map((parts) => parts.join(" ")),
);

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const distance = maybe(fc.constantFrom(0.01, 0.05, "p / 100", "2 * atr(14) / close"));

/** Settings of a Strategy with the parameters p and q. */
export const randomStrategy = fc
  .record({
    sides: fc.constantFrom(["long"], ["short"], ["long", "short"]),
    long: condition,
    short: condition,
    exitLong: maybe(condition),
    exitShort: maybe(condition),
    stopLoss: distance,
    takeProfit: distance,
    trailingStop: distance,
    maxBars: maybe(fc.constantFrom(1, 5, "q")),
    size: fc.constantFrom(1, 1, 0.5, 3, 30, "0.02 * close / atr(5)"),
    fill: fc.constantFrom("open", "close"),
    costBps: fc.constantFrom(0, 25),
    borrowRate: fc.constantFrom(0, 0, 0.08),
    shortRate: fc.constantFrom(0, 0, 0.03),
  })
  .map(({ sides, ...settings }) => {
    if (!sides.includes("long")) settings.long = settings.exitLong = undefined;
    if (!sides.includes("short")) settings.short = settings.exitShort = undefined;
    return { ...settings, params: { p: 3, q: 12 } };
  });

const CALENDARS = [
  () => true,
  (bar) => bar % 7 < 5,
  (bar) => bar > 90,
  (bar) => bar < 250,
  (bar) => bar < 120 || bar > 160,
];

const seed = fc.integer({ min: 1, max: 1e6 });

export const randomSingle = fc.tuple(seed, fc.boolean()).map(([from, closesOnly]) => {
  const series = randomSeries("A", from, BARS);
  return marketOf(closesOnly ? { ...series, open: undefined, high: undefined, low: undefined } : series);
});

/** With weekends, late listings, delistings and long halts. */
const randomUniverse = fc
  .tuple(seed, fc.array(fc.constantFrom(...CALENDARS), { minLength: 1, maxLength: 3 }))
  .map(([from, calendars]) =>
    marketOf(
      ...[CALENDARS[0], ...calendars].map((keep, index) =>
        keepBars(randomSeries(`S${index}`, from + index, BARS), keep),
      ),
    ),
  );

export const randomMarket = fc.oneof(randomSingle, randomUniverse);
