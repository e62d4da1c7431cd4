import { symbolsOf } from "../market/derive.ts";
import type { Model, Sizes } from "./model.ts";
import { isInsideBar, Plan, REBALANCE, SIGNAL } from "./plan.ts";

/** The plan with measured sizes applied, and its gross exposure held under the cap. */
export function resize(plan: Plan, model: Model, sizes: Sizes): Plan {
  const measured = new Map(sizes.symbols);
  const multipliers = symbolsOf(model.market).map((name) => measured.get(name) ?? 1);
  // A Strategy keeps a slot for each symbol, held or not. Other models state each leg's exposure, which must survive.
  const keepsLegs = model.kind !== "strategy" || model.legs !== undefined;
  const keepsEachLeg = keepsLegs && model.kind !== "strategy";
  const cap = model.sizing.maxLeverage;
  const [targets, sized, kinds] = Array.from({ length: 3 }, () => new Float64Array(multipliers.length));
  const out = new Plan();

  const retarget = (bar: number): void => {
    const plain = [0, 0];
    const tilted = [0, 0];
    const legOf = (target: number) => (keepsEachLeg && target < 0 ? 1 : 0);
    targets.forEach((target, symbol) => {
      plain[legOf(target)] += Math.abs(target);
      tilted[legOf(target)] += Math.abs(target) * multipliers[symbol];
    });
    const gross = keepsLegs ? plain[0] + plain[1] : tilted[0];
    const leverage = Math.min(sizes.leverage, cap / gross);
    targets.forEach((target, symbol) => {
      const legScale = keepsLegs ? plain[legOf(target)] / tilted[legOf(target)] : 1;
      const weight = target === 0 ? 0 : target * multipliers[symbol] * legScale * leverage;
      if (weight !== sized[symbol]) out.add(bar, symbol, kinds[symbol], (sized[symbol] = weight), 0);
    });
    kinds.fill(SIGNAL);
  };

  for (let event = 0; event < plan.length; event++) {
    const [bar, symbol, kind, weight] = [
      plan.bar[event],
      plan.symbol[event],
      plan.kind[event],
      plan.weight[event],
    ];
    if (isInsideBar(kind)) {
      sized[symbol] = weight * (targets[symbol] === 0 ? sizes.leverage : sized[symbol] / targets[symbol]);
      targets[symbol] = weight;
      out.add(bar, symbol, kind, sized[symbol], plan.price[event]);
      continue;
    }
    if (kind === REBALANCE) out.add(bar, 0, REBALANCE, 0, 0);
    else [targets[symbol], kinds[symbol]] = [weight, kind];
    if (event + 1 === plan.length || plan.moment(event + 1) !== plan.moment(event)) retarget(bar);
  }
  return out;
}
