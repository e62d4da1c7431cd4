import { z } from "zod";
import { selectSymbols } from "#engine/market/derive";
import type { Model, StrategyModel } from "#engine/plan/model";
import { type Finding, Problem } from "#engine/problem";
import { notice, warning, when } from "../findings.ts";
import { defineModel } from "./define-model.ts";
import { STRATEGY_PRESETS } from "./presets.ts";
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

const exit = (title: string, description: string, placeholder: string) =>
  numberOrFormula(z.number().positive())
    .optional()
    .meta({ title, description, placeholder, widget: "formula", group: "Stops" });

const settings = z.strictObject({
  long: formulaSetting("Long when", "Hold a long position after each close at which this is true.", {
    placeholder: "close > sma(close, 200)",
  }),
  short: formulaSetting("Short when", "Hold a short position after each close at which this is true."),
  exitLong: formulaSetting("Exit long when", "With this, a long position is kept until it is true."),
  exitShort: formulaSetting("Exit short when", "With this, a short position is kept until it is true."),
  ...formulaSettings,
  stopLoss: exit(
    "Stop",
    "The loss at which to leave, as a fraction of the entry price.",
    "0.02 or 2 * atr(14) / close",
  ),
  takeProfit: exit("Target", "The gain at which to leave, as a fraction of the entry price.", "0.05"),
  trailingStop: exit(
    "Trailing stop",
    "The fall from the best price since entry at which to leave, as a fraction.",
    "0.1",
  ),
  maxBars: exit("Exit after bars", "Leave once the position has been held for this many bars.", "10"),
  size: numberOrFormula(z.number().positive().max(100)).default(1).meta({
    title: "Size",
    description:
      "The share of the equity to hold, split among the symbols. Above 1 is leverage. A formula is read at the signal.",
    widget: "formula",
    group: "Sizing",
  }),
  ...sizingSettings,
  ...executionSettings,
  trade: z.array(z.string()).min(1).optional().meta({
    title: "Trade only",
    description: "The symbols to trade. Formulas can still read the rest with of(). All if left out.",
    widget: "symbols",
    group: "Symbols",
  }),
  legs: z.array(z.string()).length(2).optional().meta({
    title: "Pair",
    description:
      "Two symbols. Long buys the first and sells the second, half the size each. Formulas read the first.",
    widget: "symbols",
    group: "Symbols",
  }),
});

const RULES = [
  "long",
  "short",
  "exitLong",
  "exitShort",
  "stopLoss",
  "takeProfit",
  "trailingStop",
  "maxBars",
  "size",
] as const;

function advise(model: Model): Finding[] {
  if (model.kind !== "strategy") return [];
  const { id, rules, params, market, execution } = model;
  const tooWide = (["stopLoss", "trailingStop"] as const).flatMap((setting) => {
    const distance = Number(params[rules[setting] ?? ""] ?? rules[setting]);
    const fix = Number(rules[setting])
      ? { label: `Make it ${distance}%`, node: id, settings: { [setting]: distance / 100 } }
      : undefined;
    return when(distance >= 1, () =>
      warning(
        "stop-too-wide",
        `"${setting}" is ${distance}, which means ${100 * distance}% of the price. For ${distance}%, write ${distance / 100}.`,
        fix,
      ),
    );
  });
  const hasStops = Boolean(rules.stopLoss ?? rules.takeProfit ?? rules.trailingStop);
  return [
    ...tooWide,
    ...when(hasStops && market.series.some(({ low }) => !low), () =>
      notice(
        "closes-only",
        "The data has no highs and lows, so stops and targets are judged and filled at closes.",
      ),
    ),
    ...when(execution.fill === "open" && market.series.some(({ open }) => !open), () =>
      notice("no-opens", "The data has no opens, so an order fills at the next close."),
    ),
  ];
}

export const strategy = defineModel({
  type: "strategy",
  version: 1,
  title: "Strategy",
  summary: "A rule for when to be long or short, on one symbol, a pair or a universe.",
  inputs: marketPorts,
  settings,
  presets: STRATEGY_PRESETS,
  advise,
  build(id, given, inputs): StrategyModel {
    const rules = Object.fromEntries(
      RULES.map((setting) => [setting, String(given[setting] ?? "")]).filter(([, formula]) => formula.trim()),
    );
    if (!rules.long && !rules.short)
      throw new Problem("unwired", 'It has no rule yet. Give it a "long" or a "short" formula.');
    for (const [side, leave] of [
      ["long", "exitLong"],
      ["short", "exitShort"],
    ]) {
      if (rules[leave] && !rules[side])
        throw new Problem(
          "bad-setting",
          `It has "${leave}" but no "${side}". Add the one or remove the other.`,
        );
    }
    const { legs, trade } = given;
    if (legs && (trade || legs[0] === legs[1]))
      throw new Problem(
        "bad-setting",
        '"legs" takes two different symbols, and "trade" must then be left out.',
      );
    const source = inputs.market[0].value.market;
    const traded = legs ?? trade;
    const market = traded ? selectSymbols(source, traded) : source;
    return {
      kind: "strategy",
      id,
      market,
      params: given.params,
      execution: executionOf(given, market),
      sizing: sizingOf(given),
      reading: readingOf(given.lines, source, inputs.outside),
      rules,
      legs: legs && [legs[0], legs[1]],
    };
  },
});
