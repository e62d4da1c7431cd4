// Turns one symbol's conditions into its entries and exits. It visits only the bars on which a condition
// changes or a position ends.
import { NEVER, type Runs } from "../formula/evaluate/runs.ts";
import { type Plan, SIGNAL, TIME_UP } from "./plan.ts";
import type { StopWatch } from "./stops.ts";

/** One value for all bars, or one for each. */
export type Level = number | Float64Array;

export interface Rules {
  long: Runs;
  short: Runs;
  /** Null for a side with no exit formula, which is held only while it signals. */
  exitLong: Runs | null;
  exitShort: Runs | null;
  /** No position opens before this bar's close. */
  firstBar: number;
  size: Level;
  /** Each is Infinity where it is not set. */
  stopLoss: Level;
  takeProfit: Level;
  trailingStop: Level;
  maxBars: Level;
}

const levelAt = (level: Level, bar: number): number => (typeof level === "number" ? level : level[bar]);

export function planPositions(rules: Rules, bars: number, watch: StopWatch, out: Plan): Plan {
  const { long, short } = rules;
  const exitLong = rules.exitLong ?? NEVER;
  const exitShort = rules.exitShort ?? NEVER;
  const hasStops =
    rules.stopLoss !== Infinity || rules.takeProfit !== Infinity || rules.trailingStop !== Infinity;
  out.clear();

  // How many edges of each condition have passed. An odd count means that it holds.
  let longs = 0;
  let shorts = 0;
  let longExits = 0;
  let shortExits = 0;
  // A side is blocked until its formula next turns true, which is when its count passes this one.
  let longBlock = 0;
  let shortBlock = 0;
  let side = 0;
  let lastBar = bars;

  for (let bar = 0; bar < bars;) {
    if (longs < long.length && long[longs] === bar) longs++;
    if (shorts < short.length && short[shorts] === bar) shorts++;
    if (longExits < exitLong.length && exitLong[longExits] === bar) longExits++;
    if (shortExits < exitShort.length && exitShort[shortExits] === bar) shortExits++;

    const isTimeUp = side !== 0 && bar === lastBar;
    if (isTimeUp && side > 0) longBlock = longs;
    if (isTimeUp && side < 0) shortBlock = shorts;
    const wantsLong = (longs & ~longExits & 1) === 1 && longs > longBlock;
    const wantsShort = (shorts & ~shortExits & 1) === 1 && shorts > shortBlock;
    let wanted = 0;
    if (wantsLong !== wantsShort) wanted = wantsLong ? 1 : -1;
    else if (!wantsLong && !isTimeUp && side > 0 && rules.exitLong && !(longExits & 1)) wanted = 1;
    else if (!wantsLong && !isTimeUp && side < 0 && rules.exitShort && !(shortExits & 1)) wanted = -1;

    let next = bars;
    if (wanted !== side) {
      let weight = 0;
      if (wanted !== 0) {
        const size = levelAt(rules.size, bar);
        const stopLoss = levelAt(rules.stopLoss, bar);
        const takeProfit = levelAt(rules.takeProfit, bar);
        const trail = levelAt(rules.trailingStop, bar);
        const maxBars = levelAt(rules.maxBars, bar);
        if (bar >= rules.firstBar && size > 0 && stopLoss > 0 && takeProfit > 0 && trail > 0 && maxBars > 0) {
          weight = wanted * size;
          lastBar = maxBars < bars ? bar + Math.ceil(maxBars) : bars;
          if (hasStops && bar + 1 < bars) {
            watch.enter(wanted, bar, stopLoss, takeProfit, trail);
          }
        } else {
          // No position opens without the stop that it was promised. The next close tries again.
          wanted = 0;
          next = bar + 1;
        }
      }
      if (wanted !== side) out.add(bar + 1, 0, isTimeUp ? TIME_UP : SIGNAL, weight, 0);
      side = wanted;
    }

    if (longs < long.length && long[longs] < next) next = long[longs];
    if (shorts < short.length && short[shorts] < next) next = short[shorts];
    if (longExits < exitLong.length && exitLong[longExits] < next) next = exitLong[longExits];
    if (shortExits < exitShort.length && exitShort[shortExits] < next) next = exitShort[shortExits];
    if (side !== 0) {
      if (lastBar < next) next = lastBar;
      const stopped = hasStops ? watch.find(bar + 1, Math.min(next, bars - 1)) : -1;
      if (stopped >= 0) {
        out.add(stopped, 0, watch.kind, 0, watch.price);
        if (side > 0) longBlock = longs;
        else shortBlock = shorts;
        side = 0;
        next = stopped;
      }
    }
    bar = next;
  }
  return out;
}
