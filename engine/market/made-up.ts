// Seeded markets whose truth is known, for samples, tests and benchmarks.
import { normal, seededRandom } from "../statistics/random.ts";
import { mapColumns, type Series } from "./series.ts";
import { DAY } from "./time.ts";

const FIRST_MONDAY = Date.UTC(2010, 0, 4);
const FIFTEEN_YEARS = 3900;
const DAILY_VOLATILITY = 0.01;

type Random = ReturnType<typeof seededRandom>;

const weekdays = (bars: number): Float64Array =>
  new Float64Array(bars).map((_, bar) => FIRST_MONDAY + (bar + 2 * Math.floor(bar / 5)) * DAY);

/** Six digits hide the last bits of Math.log and Math.cos, which differ between versions of V8. */
const rounded = (price: number): number => Number(price.toPrecision(6));

/** `nextReturn` gives the return from each close to the next. A fifth of its variance falls overnight. */
function walk(
  name: string,
  time: Float64Array,
  random: Random,
  volatility: number,
  nextReturn: (bar: number) => number,
): Series {
  const [open, high, low, close, volume] = Array.from({ length: 5 }, () => new Float64Array(time.length));
  const wick = (): number => 0.4 * volatility * Math.abs(normal(random));
  let last = 100;
  for (let bar = 0; bar < time.length; bar++) {
    const move = nextReturn(bar);
    open[bar] = rounded(last * (1 + 0.2 * move + 0.4 * volatility * normal(random)));
    close[bar] = last = rounded(last * (1 + move));
    high[bar] = rounded(Math.max(open[bar], last) * (1 + wick()));
    low[bar] = rounded(Math.min(open[bar], last) * (1 - wick()));
    volume[bar] = Math.round(1e6 * (0.5 + Math.abs(move) / volatility / 2 + Math.abs(normal(random)) / 4));
  }
  return { name, time, open, high, low, close, volume, extras: new Map() };
}

/** Daily bars with no drift and no memory. No rule has an edge on them. */
export function noiseSeries(seed: number, bars = FIFTEEN_YEARS): Series {
  const random = seededRandom(seed);
  return walk("NOISE", weekdays(bars), random, DAILY_VOLATILITY, () => DAILY_VOLATILITY * normal(random));
}

/**
 * Daily bars whose drift turns between up and down about twice a year. At the default `drift`, holding the
 * side of a 10-bar average against a 50-bar one has a true Sharpe ratio near 1.5 before costs.
 */
export function plantedTrendSeries(seed: number, bars = FIFTEEN_YEARS, drift = 0.0018): Series {
  const random = seededRandom(seed);
  let side = random() < 0.5 ? 1 : -1;
  return walk("TREND", weekdays(bars), random, DAILY_VOLATILITY, () => {
    if (random() < 1 / 125) side = -side;
    return side * drift + DAILY_VOLATILITY * normal(random);
  });
}

/** Stocks that share a market, each with a slowly changing drift. A fifth list late, and a fifth are delisted. */
export function universeSeries(seed: number, symbols = 40, bars = FIFTEEN_YEARS): Series[] {
  const random = seededRandom(seed);
  const time = weekdays(bars);
  const market = time.map(() => 0.0003 + 0.009 * normal(random));
  const [memory, spread] = [0.996, 0.0005];
  return Array.from({ length: symbols }, (_, index) => {
    const [beta, volatility] = [0.7 + 0.6 * random(), 0.01 + 0.008 * random()];
    let drift = spread * normal(random);
    const name = `MADE${String(index + 1).padStart(String(symbols).length, "0")}`;
    const series = walk(name, time, random, volatility, (bar) => {
      drift = memory * drift + Math.sqrt(1 - memory * memory) * spread * normal(random);
      return beta * market[bar] + drift + volatility * normal(random);
    });
    const turn = Math.floor(bars * (0.15 + 0.55 * random()));
    const [from, to] = index % 5 === 3 ? [turn, bars] : [0, index % 5 === 4 ? turn + 1 : bars];
    return mapColumns(series, (column) => column.slice(from, to));
  });
}
