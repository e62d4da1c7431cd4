// The settings that model nodes share, and what they come to.
import { z } from "zod";
import { symbolsOf } from "#engine/market/derive";
import type { Market } from "#engine/market/series";
import type { Execution, Outside, Reading, Sizing } from "#engine/plan/model";
import { Problem } from "#engine/problem";
import { paramValueSchema } from "#engine/search/ranges";

export const marketPorts = {
  market: { label: "Prices", accepts: ["market"] },
  outside: { label: "Outside", accepts: ["market"], many: true, optional: true },
} as const;

export const formulaSetting = (title: string, description: string, more: object = {}) =>
  z
    .string()
    .optional()
    .meta({ title, description, widget: "formula", ...more });

export const numberOrFormula = (least: z.ZodNumber) => z.union([least, z.string()]);

export const formulaSettings = {
  params: z.record(z.string(), paramValueSchema).default({}).meta({
    title: "Parameters",
    description: "Numbers or choices that the formulas use by name, and that an Optimizer can search.",
    widget: "params",
  }),
  lines: z.record(z.string(), z.string()).default({}).meta({
    title: "Named lines",
    description: "Formulas that the others can use by name.",
    widget: "lines",
    group: "Named lines",
  }),
};

const basisPoints = z.number().min(0).max(5000);
const yearlyRate = z.number().min(0).max(10).default(0);

export const executionSettings = {
  costBps: basisPoints.default(10).meta({
    title: "Fee, bps",
    description: "Paid on each side of a trade. 10 bps is 0.1%.",
    group: "Costs",
  }),
  slippageBps: basisPoints.default(0).meta({
    title: "Slippage, bps",
    description: "Lost on each side of a trade, beside the fee.",
    group: "Costs",
  }),
  borrowRate: yearlyRate.meta({
    title: "Borrowing rate",
    description: "Yearly interest on long exposure beyond the equity.",
    widget: "percent",
    group: "Costs",
  }),
  shortRate: yearlyRate.meta({
    title: "Short rate",
    description: "Yearly fee on short exposure.",
    widget: "percent",
    group: "Costs",
  }),
  fill: z.enum(["open", "close"]).optional().meta({
    title: "Fill at",
    description: "The next open, or the close that gave the signal. The open wherever the data has opens.",
    group: "Costs",
  }),
};

export const sizingSettings = {
  sizing: z.enum(["equal", "inverse-volatility", "volatility-target"]).default("equal").meta({
    title: "Sizing",
    description:
      "Equal weights, more in calmer symbols, or leverage set for a target volatility. Each fold measures it on its train window.",
    group: "Sizing",
  }),
  targetVolatility: z.number().positive().max(5).default(0.1).meta({
    title: "Target volatility",
    description: "The yearly volatility that a volatility target aims for.",
    widget: "percent",
    group: "Sizing",
  }),
  maxLeverage: z.number().positive().max(100).default(2).meta({
    title: "Leverage cap",
    description: "The most gross exposure that sizing by volatility may take.",
    group: "Sizing",
  }),
};

type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export function executionOf(
  { costBps, slippageBps, borrowRate, shortRate, fill }: Parsed<typeof executionSettings>,
  market: Market,
): Execution {
  const usual = market.series.every(({ open }) => open) ? "open" : "close";
  return { fill: fill ?? usual, cost: (costBps + slippageBps) / 10_000, borrowRate, shortRate };
}

export const sizingOf = ({
  sizing,
  targetVolatility,
  maxLeverage,
}: Parsed<typeof sizingSettings>): Sizing => ({
  method: sizing,
  targetVolatility,
  maxLeverage,
});

export function readingOf(
  lines: Record<string, string>,
  source: Market,
  wired: { value: Outside }[],
): Reading {
  const outside = wired.map(({ value }) => value);
  const seen = new Set<string>();
  for (const symbol of [source, ...outside.map(({ market }) => market)].flatMap(symbolsOf)) {
    if (seen.has(symbol)) {
      throw new Problem(
        "symbol-clash",
        `Two of its Data nodes have a symbol "${symbol}". Leave it out of one with that node's "symbols" setting.`,
      );
    }
    seen.add(symbol);
  }
  return { lines, source, outside };
}
