import { frameOf } from "../market/frame.ts";
import { blend } from "./blend.ts";
import type { HoldModel } from "./model.ts";
import { periodStarts } from "./periods.ts";
import { Plan, REBALANCE, SIGNAL } from "./plan.ts";
import type { Planner } from "./planner.ts";
import { equalShares } from "./strategy.ts";

export function holdPlanner({ market, weights, rebalance }: HoldModel): Planner {
  const frame = frameOf(market);
  const events = new Plan();
  frame.places.forEach((places, symbol) =>
    events.add((places?.[0] ?? 0) + 1, symbol, SIGNAL, weights?.[symbol] ?? 1, 0),
  );
  for (const bar of rebalance === "never" ? [] : periodStarts(frame.time, rebalance))
    events.add(bar + 1, 0, REBALANCE, 0, 0);
  const sorted = events.sortInto(new Plan(), frame.bars);
  const plan = weights ? sorted : blend([sorted], equalShares(frame), frame.symbols, events);
  return { plan: () => plan, readyAt: () => frame.time[0] };
}
