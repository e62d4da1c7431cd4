import { z } from "zod";
import { selectSymbols } from "#engine/market/derive";
import { defineModel } from "./define-model.ts";
import { executionOf, executionSettings, marketPorts, sizingOf, sizingSettings } from "./settings.ts";

export const buyAndHold = defineModel({
  type: "buy-and-hold",
  version: 1,
  title: "Buy and Hold",
  summary: "Fixed weights, left to drift or rebalanced on a calendar.",
  inputs: { market: marketPorts.market },
  settings: z.strictObject({
    weights: z.record(z.string(), z.number().min(-100).max(100)).default({}).meta({
      title: "Weights",
      description:
        "Each symbol's share of the equity. With none given, equal among the symbols listed so far.",
      widget: "symbol-weights",
    }),
    rebalance: z.enum(["never", "daily", "weekly", "monthly", "quarterly", "yearly"]).default("never").meta({
      title: "Rebalance",
      description: "How often to trade back to the weights.",
    }),
    ...sizingSettings,
    ...executionSettings,
  }),
  build(id, given, inputs) {
    const source = inputs.market[0].value.market;
    const named = Object.keys(given.weights);
    const market = named.length > 0 ? selectSymbols(source, named) : source;
    return {
      kind: "buy-and-hold",
      id,
      market,
      params: {},
      execution: executionOf(given, market),
      sizing: sizingOf(given),
      weights: named.length > 0 ? market.series.map(({ name }) => given.weights[name]) : undefined,
      rebalance: given.rebalance,
    };
  },
});
