import { isInsideBar, type Plan, REBALANCE, SIGNAL } from "./plan.ts";

/** From `bar` on, how much of the capital follows each plan. */
export interface Shift {
  bar: number;
  shares: readonly number[];
}

// Sleeves that cancel leave dust such as 0.1 + 0.2 - 0.3, which would count as a position.
const DUST = 1e-12;

/**
 * One plan whose targets are the sum of several plans' targets, each times its share. It nets a portfolio's
 * sleeves, routes a regime, splits a pool among the symbols listed so far, and splices folds.
 */
export function blend(plans: readonly Plan[], shifts: readonly Shift[], symbols: number, out: Plan): Plan {
  out.clear();
  const targets = new Float64Array(plans.length * symbols);
  const blended = new Float64Array(symbols);
  const next = new Int32Array(plans.length);
  let shares: readonly number[] = plans.map(() => 0);

  const update = (bar: number, symbol: number, kind: number, price: number): void => {
    let sum = 0;
    for (let part = 0; part < plans.length; part++) sum += shares[part] * targets[part * symbols + symbol];
    if (Math.abs(sum) < DUST) sum = 0;
    if (sum !== blended[symbol]) out.add(bar, symbol, kind, (blended[symbol] = sum), price);
  };

  for (let shift = 0; ;) {
    let part = -1;
    let moment = shift < shifts.length ? 2 * shifts[shift].bar : Infinity;
    for (let other = 0; other < plans.length; other++) {
      if (next[other] === plans[other].length || plans[other].moment(next[other]) >= moment) continue;
      part = other;
      moment = plans[other].moment(next[other]);
    }
    if (moment === Infinity) return out;
    if (part < 0) {
      shares = shifts[shift].shares;
      for (let symbol = 0; symbol < symbols; symbol++) update(shifts[shift].bar, symbol, SIGNAL, 0);
      shift++;
      continue;
    }
    const plan = plans[part];
    const event = next[part]++;
    const kind = plan.kind[event];
    if (kind !== REBALANCE) {
      targets[part * symbols + plan.symbol[event]] = plan.weight[event];
      update(plan.bar[event], plan.symbol[event], kind, isInsideBar(kind) ? plan.price[event] : 0);
    } else if (shares[part] !== 0) out.add(plan.bar[event], 0, REBALANCE, 0, 0);
  }
}
