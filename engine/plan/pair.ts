import { symbolsOf } from "../market/derive.ts";
import { frameOf } from "../market/frame.ts";
import type { Market } from "../market/series.ts";
import { countBefore } from "../market/time.ts";
import type { Execution } from "./model.ts";
import { isInsideBar, Plan } from "./plan.ts";

/**
 * Two legs traded as one instrument, their ratio, on the first leg's bars. The legs' highs and lows need not
 * fall at one moment, so the ratio's stops are judged and filled at closes.
 */
export function pairOf(market: Market, legs: [string, string], fill: Execution["fill"]) {
  const frame = frameOf(market);
  const [a, b] = legs.map((leg) => symbolsOf(market).indexOf(leg));
  const first = market.series[a];
  const ratioOf = (table: Float64Array) =>
    first.close.map((_, own) => {
      const row = 2 * (frame.places[a]?.[own] ?? own);
      return table[row + a] / table[row + b];
    });
  const close = ratioOf(frame.close);
  const [placed, out] = [new Plan(), new Plan()];
  return {
    first,
    firstBar: countBefore(first.time, market.series[b].time[0]),
    prices: {
      open: close,
      high: close,
      low: close,
      fills: fill === "open" ? ratioOf(frame.open).subarray(1) : close,
    },
    /** Splits each position in the ratio into half long and half short. */
    spread(ratio: Plan): Plan {
      placed.clear().append(ratio, frame.places[a], [a]);
      out.clear();
      for (let event = 0; event < placed.length; event++) {
        const [bar, kind, half] = [placed.bar[event], placed.kind[event], placed.weight[event] / 2];
        out.add(bar, a, kind, half, isInsideBar(kind) ? frame.close[2 * bar + a] : 0);
        out.add(bar, b, kind, 0 - half, isInsideBar(kind) ? frame.close[2 * bar + b] : 0);
      }
      return out;
    },
  };
}
