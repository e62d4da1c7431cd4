import { z } from "zod";
import { Problem } from "#engine/problem";
import { adviseOnCosts, combine, indexOfInput, modelsPort } from "./composite.ts";
import { defineModel } from "./define-model.ts";
import { sizingOf, sizingSettings } from "./settings.ts";

export const portfolio = defineModel({
  type: "portfolio",
  version: 1,
  title: "Portfolio",
  summary: "Several models as sleeves of one pool, their positions netted before costs.",
  inputs: { models: modelsPort },
  settings: z.strictObject({
    weights: z.record(z.string(), z.number().min(0).max(100)).default({}).meta({
      title: "Sleeves",
      description:
        "Each model's share of the equity, by node id. Those left out split what remains of 1 equally.",
      widget: "input-weights",
    }),
    ...sizingSettings,
  }),
  advise: adviseOnCosts,
  build(id, given, { models }) {
    const weights = new Map(Object.entries(given.weights));
    for (const sleeve of weights.keys()) indexOfInput(sleeve, models, "weights");
    const remaining = 1 - [...weights.values()].reduce((sum, weight) => sum + weight, 0);
    const unweighted = models.filter(({ from }) => !weights.has(from));
    if (unweighted.length > 0 && remaining < 1e-9) {
      throw new Problem(
        "bad-setting",
        `The other sleeves take all the equity, so "${unweighted[0].from}" would get none. Give it a weight.`,
      );
    }
    const combined = combine(models, (sleeve) => weights.get(sleeve) ?? remaining / unweighted.length);
    return { kind: "portfolio", id, ...combined, sizing: sizingOf(given) };
  },
});
