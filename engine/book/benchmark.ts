import { DORMANT, type Frame } from "../market/frame.ts";
import type { Run } from "./metrics.ts";

/** Equal weights of the symbols listed at the close before `start`, bought there and held, with no cost. */
export function benchmarkRun({ close, presence, symbols, bars }: Frame, start: number): Run {
  const first = Math.max(start, 1);
  const bought = (first - 1) * symbols;
  const units = close
    .slice(bought, bought + symbols)
    .map((price, symbol) => (presence?.[bought + symbol] === DORMANT ? 0 : 1 / price));
  const returns = new Float64Array(bars);
  for (let bar = first - 1, before = 0; bar < bars; bar++) {
    let value = 0;
    for (let symbol = 0; symbol < symbols; symbol++) value += units[symbol] * close[bar * symbols + symbol];
    if (bar >= first) returns[bar] = value / before - 1;
    before = value;
  }
  return { returns, openings: Array.from(units.filter(Boolean), () => first) };
}
