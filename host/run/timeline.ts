import type { Market } from "#engine/market/series";
import { countBefore } from "#engine/market/time";
import { thinChart } from "../api/thin.ts";
import type { Timeline } from "../api/types.ts";
import { remember } from "../memo.ts";
import { sealMap } from "../seal/anchor.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Stage } from "./stage.ts";

const POINTS = 800;
const prices = new WeakMap<Market, Timeline["price"]>();

/** Equal weights, set again at each point. */
function indexOf({ series }: Market, calendar: Float64Array): Timeline["price"] {
  const points = Math.min(POINTS, calendar.length);
  const time = Float64Array.from(
    { length: points },
    (_, point) => calendar[Math.round((point * (calendar.length - 1)) / Math.max(1, points - 1))],
  );
  const [growth, listed] = [new Float64Array(points), new Float64Array(points)];
  for (const { time: own, close } of series) {
    let before = -1;
    for (let point = 0; point < points && before < own.length - 1; point++) {
      const bar = countBefore(own, time[point] + 1) - 1;
      if (before >= 0) {
        growth[point] += close[bar] / close[before];
        listed[point]++;
      }
      before = bar;
    }
  }
  let level = 100;
  const values = growth.map((sum, point) => (level *= listed[point] > 0 ? sum / listed[point] : 1));
  return { label: `${series.length} symbols, equal weights`, time, values };
}

function closesOf({ series: [{ name, time, close }] }: Market): Timeline["price"] {
  const lines = [{ label: name, values: close }];
  const thin = thinChart(
    { kind: "time-chart", title: name, unit: "number", time, lines },
    { points: POINTS },
  );
  return { label: name, time: thin.time, values: thin.lines[0].values };
}

/** It shows the price of the first Data node, and the seal of them all. */
export function timelineOf(
  { ledger, vault }: Workspace,
  { anchor, holdings, series }: Stage,
): Timeline | null {
  if (series.length === 0) return null;
  const held = [...holdings.values()];
  const visible = held.flatMap((holding) => holding.visible);
  // With the anchor before every bar there is still a timeline, so that it can be dragged back.
  if (held.length === 0) {
    const none = new Float64Array();
    const sealedBars = Math.max(...series.map((id) => ledger.markets.series[id].bars));
    return {
      ...sealMap(ledger.markets, series),
      anchor,
      sealedBars,
      price: { label: "", time: none, values: none },
    };
  }
  const { market } = held[0].delivery;
  const price = remember(prices, market, () => {
    if (market.series.length === 1) return closesOf(market);
    const calendar = vault.calendar(held[0].visible);
    return indexOf(market, calendar.subarray(0, countBefore(calendar, anchor)));
  });
  return {
    ...sealMap(
      ledger.markets,
      visible.map(({ id }) => id),
    ),
    barLength: Math.min(...held.map(({ delivery }) => delivery.market.barLength)),
    anchor,
    sealedBars: Math.max(...held.map(({ delivery }) => delivery.sealedBars)),
    price,
  };
}
