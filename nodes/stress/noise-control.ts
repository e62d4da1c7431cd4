import { z } from "zod";
import { inBatches } from "#engine/search/batches";
import { refuseIfTooLarge } from "#engine/search/search";
import { median } from "#engine/statistics/summary";
import type { Block } from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";
import { defineNode } from "../define.ts";
import { walkPort } from "../validation/walk.ts";
import { figure, histogram } from "../views/pieces.ts";
import { workOfRuns } from "../work.ts";
import { seedSetting } from "./settings.ts";

const MOST_SHUFFLES = 2000;

export const noiseControl = defineNode({
  type: "noise-control",
  version: 1,
  title: "Noise Control",
  summary: "The whole search and walk-forward again on shuffled markets, where no edge can exist.",
  group: "Stress tests",
  inputs: { walk: walkPort },
  settings: z.strictObject({
    shuffles: z
      .int()
      .min(10)
      .max(MOST_SHUFFLES)
      .default(200)
      .meta({ title: "Shuffles", description: "How many shuffled markets to try." }),
    seed: seedSetting,
  }),
  async run(context) {
    const { search, folds, judged } = context.inputs.walk[0].value;
    const { model, candidates, rule } = search;
    const { shuffles, seed } = context.settings;
    const { compute } = context.services;
    const workEach = search.work + workOfRuns(model, folds.length + 4);
    const description = `A search of ${plural(shuffles, "shuffled market")}`;
    refuseIfTooLarge(shuffles * workEach, description);
    context.admit(shuffles * workEach, description);

    const batches = await inBatches(compute, { count: shuffles, workEach }, context, (from, to, options) => {
      const seeds = Array.from({ length: to - from }, (_, index) => seed * MOST_SHUFFLES + from + index);
      return compute.run("noiseSharpes", { model, candidates, rule, folds, seeds }, options);
    });
    const sharpes = batches.flat();
    const real = judged.metrics.sharpe ?? 0;
    const asGood = sharpes.filter((sharpe) => sharpe >= real - 1e-9).length;
    const share = asGood / shuffles;
    const reading =
      share < 0.05
        ? "The order of the real bars matters to this rule."
        : "The result needs no pattern in the prices to explain it.";
    const blocks: Block[] = [
      {
        kind: "figures",
        title: "Against shuffled markets",
        note: `${asGood} of ${plural(shuffles, "shuffled market")} did as well as the real one. ${reading} A shuffle keeps each bar's shape and the overall drift, and loses the order.`,
        figures: [
          figure(
            "Did as well",
            share,
            "share",
            "The share of shuffled markets whose out-of-sample Sharpe ratio was at least the real one. Under 5% is evidence.",
          ),
          { ...figure("Sharpe, real", real, "ratio"), tone: "out-of-sample" },
          figure(
            "Sharpe, median shuffle",
            median(sharpes),
            "ratio",
            "What the drift alone gives this search.",
          ),
        ],
      },
      histogram(
        {
          title: "Out-of-sample Sharpe on shuffled markets",
          rules: [{ axis: "x", value: real, label: `Real ${format(real, "ratio")}`, tone: "out-of-sample" }],
        },
        "Sharpe",
        "ratio",
        sharpes,
        "benchmark",
      ),
    ];
    const presentation = {
      result: {
        shuffles,
        asGood,
        share,
        pValue: (asGood + 1) / (shuffles + 1),
        sharpe: real,
        medianSharpe: median(sharpes),
      },
      headline: { figure: figure("Noise did as well", share, "share") },
      findings: [],
      sections: [{ id: "summary", title: "Noise", view: () => ({ blocks }) }],
    };
    return { present: () => presentation };
  },
});
