import type { Unit } from "./blocks.ts";
import { format } from "./format.ts";

/** The pass criteria of a holdout, as people read them. */
export const CRITERIA = {
  minSharpe: { title: "Sharpe above", unit: "ratio" },
  maxDrawdown: { title: "Drawdown within", unit: "share" },
  minTotalReturn: { title: "Return at least", unit: "share" },
  minTrades: { title: "Trades at least", unit: "count" },
} satisfies Record<string, { title: string; unit: Unit }>;

type Criterion = keyof typeof CRITERIA;

export const CRITERION_NAMES = Object.keys(CRITERIA) as Criterion[];

/** A drawdown's limit may be written with either sign, and is always shown as a size. */
export const criterionValue = (name: Criterion, value: number | null): string =>
  format(name === "maxDrawdown" && value !== null ? Math.abs(value) : value, CRITERIA[name].unit);

export const criterionText = (name: Criterion, limit: number): string =>
  `${CRITERIA[name].title} ${criterionValue(name, limit)}`;

export const criteriaText = (criteria: Partial<Record<Criterion, number>>): string =>
  CRITERION_NAMES.flatMap((name) =>
    criteria[name] === undefined ? [] : criterionText(name, criteria[name]),
  ).join("; ");
