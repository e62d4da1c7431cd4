import type { Kernel } from "./expression.ts";
import { type Definition, type FormulaFunction, type Row, toEntry } from "./function-entry.ts";
import * as calendar from "./kernels/calendar.ts";
import { barsSince, change, lag, obv } from "./kernels/history.ts";
import * as pointwise from "./kernels/pointwise.ts";
import { directional, ema, macd, rma } from "./kernels/smoothing.ts";
import { cci, correlation, percentRank, stdev } from "./kernels/spread.ts";
import { highest, lowest, sma, sum, wma } from "./kernels/windows.ts";

export type { FormulaFunction };

const computed = (body: Kernel | string, reads: string[]): Definition =>
  typeof body === "string" ? { expansion: body } : { kernel: body, reads };
const over = (body: Kernel | string): Definition => ({ ...computed(body, []), overlay: true });
const below = (body: Kernel | string, ...reads: string[]): Definition => ({
  ...computed(body, reads),
  overlay: false,
});
const eachBar = (kernel: Kernel): Definition => ({ kernel, pointwise: true });
const ofTime = (kernel: Kernel): Definition => ({ kernel, reads: ["time"] });

const TYPICAL = "((high + low + close) / 3)";
const [RISE, FALL] = ["high - lag(high)", "lag(low) - low"];
const flowWhere = (moved: string): string =>
  `sum(${TYPICAL} * volume * (${TYPICAL} ${moved} lag(${TYPICAL})), n)`;

// prettier-ignore
const TABLE: Record<string, Row[]> = {
  Averages: [
    ["sma(x, n)", "The mean of the last n values.", over(sma)],
    ["ema(x, n)", "Exponential average, started from the mean of its first n values.", over(ema)],
    ["wma(x, n)", "Weighted average: the latest value counts n times, the oldest once.", over(wma)],
    ["rma(x, n)", "Wilder's average, which gives each new value a weight of 1 ÷ n.", over(rma)],
  ],
  Momentum: [
    ["change(x, n = 1)", "The change over n bars as a fraction: 0.05 is 5%.", below(change)],
    ["roc(x, n = 10)", "The change over n bars in percent: 5 is 5%.", below("100 * change(x, n)")],
    ["rsi(x, n = 14)", "Relative strength index, from 0 to 100.",
      below("percentOf(rma(max(x - lag(x), 0), n), rma(abs(x - lag(x)), n))")],
    ["macd(x, fast = 12, slow = 26)", "The faster exponential average less the slower.",
      below(macd, "ema(x, max(fast, slow))")],
    ["macdSignal(x, fast = 12, slow = 26, signal = 9)", "The exponential average of the MACD line.",
      below("ema(macd(x, fast, slow), signal)")],
    ["macdHist(x, fast = 12, slow = 26, signal = 9)", "The MACD line less its signal line.",
      below("macd(x, fast, slow) - macdSignal(x, fast, slow, signal)")],
    ["stoch(n = 14)", "Fast %K: where the close lies in the range of n bars, from 0 to 100.",
      below("percentOf(close - lowest(low, n), highest(high, n) - lowest(low, n))")],
    ["cci(n = 20)", "Commodity channel index of the typical price.", below(cci, TYPICAL, `sma(${TYPICAL}, n)`)],
    ["adx(n = 14)", "Average directional index: the strength of a trend, from 0 to 100.",
      below("rma(percentOf(abs(plusDi(n) - minusDi(n)), plusDi(n) + minusDi(n)), n)")],
    ["plusDi(n = 14)", "Upward movement, in percent of the true range.", below(directional, RISE, FALL, "trueRange()")],
    ["minusDi(n = 14)", "Downward movement, in percent of the true range.", below(directional, FALL, RISE, "trueRange()")],
  ],
  Volatility: [
    ["trueRange()", "The bar's range, stretched to take in the previous close.",
      below("max(high, lag(close)) - min(low, lag(close))")],
    ["atr(n = 14)", "Average true range, in units of price.", below("rma(trueRange(), n)")],
    ["stdev(x, n)", "Standard deviation of the last n values, dividing by n.", below(stdev)],
    ["bollingerUpper(x, n = 20, width = 2)", "The mean plus so many standard deviations.",
      over("sma(x, n) + width * stdev(x, n)")],
    ["bollingerLower(x, n = 20, width = 2)", "The mean less so many standard deviations.",
      over("sma(x, n) - width * stdev(x, n)")],
    ["keltnerUpper(n = 20, width = 2, atrBars = 10)", "The close's exponential average plus so many average true ranges.",
      over("ema(close, n) + width * atr(atrBars)")],
    ["keltnerLower(n = 20, width = 2, atrBars = 10)", "The close's exponential average less so many average true ranges.",
      over("ema(close, n) - width * atr(atrBars)")],
  ],
  Volume: [
    ["obv()", "On-balance volume: added on a rise, taken away on a fall.", below(obv, "close", "volume")],
    ["mfi(n = 14)", "Money flow index, from 0 to 100.", below(`percentOf(${flowWhere(">")}, ${flowWhere("!=")})`)],
  ],
  Windows: [
    ["lag(x, n = 1)", "The value n bars ago.", over(lag)],
    ["highest(x, n)", "The highest of the last n values, this bar's included.", over(highest)],
    ["lowest(x, n)", "The lowest of the last n values, this bar's included.", over(lowest)],
    ["sum(x, n)", "The total of the last n values. Of a condition, how often it was true.", below(sum)],
    ["zscore(x, n)", "How many standard deviations x lies above its mean.", below("(x - sma(x, n)) / stdev(x, n)")],
    ["percentRank(x, n)", "The percentage of the n values before this bar that are below x.", below(percentRank)],
    ["correlation(a, b, n)", "Pearson's correlation over the last n bars.",
      below(correlation, "stdev(a, n)", "stdev(b, n)")],
  ],
  Conditions: [
    ["if(condition, a, b)", "a where the condition is true, and b where it is false.", eachBar(pointwise.choose)],
    ["crossover(a, b)", "True where a is above b, and was not on the bar before.", {}],
    ["crossunder(a, b)", "True where a is below b, and was not on the bar before.", { expansion: "crossover(b, a)" }],
    ["barsSince(condition)", "Bars since the condition was last true: 0 if it is now.", below(barsSince)],
  ],
  Arithmetic: [
    ["abs(x)", "x without its sign.", eachBar(pointwise.abs)],
    ["sign(x)", "1, 0 or −1.", eachBar(pointwise.sign)],
    ["min(a, b, …)", "The least of its arguments.", { ...eachBar(pointwise.min), variadic: true }],
    ["max(a, b, …)", "The greatest of its arguments.", { ...eachBar(pointwise.max), variadic: true }],
    ["sqrt(x)", "The square root.", eachBar(pointwise.sqrt)],
    ["log(x)", "The natural logarithm.", eachBar(pointwise.log)],
    ["exp(x)", "e to the power of x.", eachBar(pointwise.exp)],
    ["round(x)", "The nearest whole number. Halves go up.", eachBar(pointwise.round)],
    ["floor(x)", "The whole number at or below x.", eachBar(pointwise.floor)],
    ["percentOf(part, whole)", "100 × part ÷ whole, or 0 where the whole is 0.", eachBar(pointwise.percentOf)],
  ],
  Calendar: [
    ["year()", "The year in which the bar opens, in UTC.", ofTime(calendar.year)],
    ["month()", "The month, from 1 to 12.", ofTime(calendar.month)],
    ["day()", "The day of the month, from 1 to 31.", ofTime(calendar.day)],
    ["weekday()", "Monday is 1 and Sunday is 7.", ofTime(calendar.weekday)],
    ["hour()", "The hour in UTC, from 0 to 23.", ofTime(calendar.hour)],
    ["minute()", "The minute, from 0 to 59.", ofTime(calendar.minute)],
  ],
  Symbols: [
    ["of(symbol, x)", 'x on the bars of another symbol, as in of("SPY", sma(close, 200)).', {}],
  ],
};

/** Every function of the language. The resolver, the editor and the reference page all read this. */
export const FUNCTIONS: FormulaFunction[] = Object.entries(TABLE).flatMap(([group, rows]) =>
  rows.map((row) => toEntry(group, row)),
);

const BY_NAME = new Map(FUNCTIONS.map((entry) => [entry.name.toLowerCase(), entry]));

export const findFunction = (name: string): FormulaFunction | undefined => BY_NAME.get(name.toLowerCase());
