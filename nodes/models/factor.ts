import { z } from "zod";
import { Problem } from "#engine/problem";
import { defineModel } from "./define-model.ts";
import { FACTOR_PRESETS } from "./presets.ts";
import {
  executionOf,
  executionSettings,
  formulaSetting,
  formulaSettings,
  marketPorts,
  numberOrFormula,
  readingOf,
  sizingOf,
  sizingSettings,
} from "./settings.ts";

const count = numberOrFormula(z.int().min(0));

export const factor = defineModel({
  type: "factor",
  version: 1,
  title: "Factor",
  summary: "Ranks a universe by a score, holds the top and shorts the bottom.",
  inputs: marketPorts,
  presets: FACTOR_PRESETS,
  settings: z.strictObject({
    score: formulaSetting("Score", "Symbols are ordered by this, from high to low.", {
      placeholder: "change(close, 126)",
    }),
    ...formulaSettings,
    rebalance: z.enum(["daily", "weekly", "monthly", "quarterly", "yearly"]).default("monthly").meta({
      title: "Rebalance",
      description: "Symbols are ranked at the close of the first bar of each such period.",
    }),
    top: count.default(3).meta({
      title: "Long the top",
      description: "How many of the highest scores to hold.",
      widget: "formula",
    }),
    bottom: count.default(0).meta({
      title: "Short the bottom",
      description: "How many of the lowest scores to short.",
      widget: "formula",
    }),
    gross: z.number().positive().max(100).default(1).meta({
      title: "Gross exposure",
      description: "Long and short together, as a share of the equity. The two legs get half each.",
      group: "Sizing",
    }),
    ...sizingSettings,
    ...executionSettings,
  }),
  build(id, given, inputs) {
    const { score, top, bottom, rebalance, gross, params } = given;
    if (!score?.trim())
      throw new Problem("unwired", 'It has nothing to rank by yet. Give it a "score" formula.');
    if (top === 0 && bottom === 0)
      throw new Problem("bad-setting", 'It would hold nothing. Make "top" or "bottom" at least 1.');
    const { market } = inputs.market[0].value;
    return {
      kind: "factor",
      id,
      market,
      params,
      execution: executionOf(given, market),
      sizing: sizingOf(given),
      reading: readingOf(given.lines, market, inputs.outside),
      rules: { score, top: String(top), bottom: String(bottom) },
      rebalance,
      gross,
    };
  },
});
