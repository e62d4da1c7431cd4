import { identityOf } from "#engine/plan/identity";
import type { Model } from "#engine/plan/model";
import type { Search } from "#engine/search/search";
import type { Space } from "#engine/search/space";
import type { FoldSettings } from "#engine/validation/folds";
import type { Trial } from "./contract.ts";

function labelOf(model: Model): string {
  if (model.kind === "strategy") {
    const sides = (["long", "short"] as const).flatMap((side) =>
      model.rules[side] ? [`${side} when ${model.rules[side]}`] : [],
    );
    return sides.join(", ");
  }
  if (model.kind === "factor") return `factor ${model.rules.score}`;
  if (model.kind === "buy-and-hold") return "buy and hold";
  return `${model.kind} of ${model.parts.map((part) => part.model.id).join(", ")}`;
}

export const trialOf = (model: Model, space: Space, setUps: string[] = []): Trial => ({
  market: model.market,
  model: identityOf(model),
  label: labelOf(model),
  space,
  setUps,
});

/** A search under some validation set-ups. How its winner is picked is part of each. */
export const validationsOf = ({ model, candidates, rule }: Search, setUps: unknown[]): Trial =>
  trialOf(
    model,
    candidates.space,
    setUps.map((setUp) => JSON.stringify([rule.objective, rule.minTrades, rule.pick, setUp])),
  );

/** Only what shapes the folds: the cap does not, nor does a count once lengths are given. */
export function setUpOf({ scheme, start, folds, testRatio, train, test, step, gap }: FoldSettings): unknown {
  return {
    scheme,
    start,
    gap,
    ...(test === undefined
      ? { folds, testRatio: testRatio.toPrecision(4) }
      : { train, test, step: step ?? test }),
  };
}
