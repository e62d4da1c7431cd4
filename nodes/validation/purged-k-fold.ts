import { z } from "zod";
import { calendarOf } from "#engine/market/frame";
import { purgedFolds } from "#engine/validation/folds";
import type { Block } from "#engine/view/blocks";
import { defineNode } from "../define.ts";
import { notice } from "../findings.ts";
import { validationsOf } from "../trials.ts";
import { equityOf, sparklineOf } from "../views/curves.ts";
import { foldsTable, sharpesPlot, stitchedBlocks } from "../views/folds.ts";
import { figure } from "../views/pieces.ts";
import { cashFindings } from "./fold-findings.ts";
import { foldSpansOf, rankedWalk, resultOf, searchPort } from "./walk.ts";

export const purgedKFold = defineNode({
  type: "purged-k-fold",
  version: 1,
  title: "Purged K-Fold",
  summary:
    "Tests each stretch with a winner picked on all the others. A diagnostic: it trains on later bars.",
  group: "Validation",
  inputs: { search: searchPort },
  output: "diagnostic",
  settings: z.strictObject({
    folds: z
      .int()
      .min(2)
      .max(20)
      .default(5)
      .meta({ title: "Folds", description: "How many test windows tile the warm bars." }),
    purge: z.int().min(0).default(10).meta({
      title: "Purge",
      description: "Train bars dropped on each side of a test window. Make it as long as a trade.",
    }),
    embargo: z.int().min(0).default(20).meta({
      title: "Embargo",
      description: "Further train bars dropped after a test window, whose indicators still read it.",
    }),
  }),
  async run(context) {
    const { search } = context.inputs.search[0].value;
    const folds = purgedFolds(calendarOf(search.model.market).length, search.warm, context.settings);
    context.admit(search.work, "Cross-validating this search");
    const walked = await rankedWalk(search, folds, context);
    const { metrics, returns } = walked.judged;
    const blocks = (): Block[] => [
      ...stitchedBlocks(walked, "Cross-validated record, not tradable"),
      foldsTable(walked),
      sharpesPlot(walked),
    ];
    const presentation = {
      result: resultOf(walked),
      headline: {
        figure: figure("Sharpe, diagnostic", metrics.sharpe, "ratio"),
        sparkline: sparklineOf(equityOf(returns)),
      },
      findings: [
        notice(
          "diagnostic",
          "Most folds train on bars later than their test, so nobody could have traded this record. It cannot feed a Forward-Test.",
        ),
        ...cashFindings(walked),
      ],
      sections: [{ id: "summary", title: "Folds", view: () => ({ blocks: blocks() }) }],
      folds: foldSpansOf(walked),
    };
    return {
      output: null,
      bytes: 2 * returns.byteLength,
      trials: [validationsOf(search, [{ purged: context.settings }])],
      present: () => presentation,
    };
  },
});
