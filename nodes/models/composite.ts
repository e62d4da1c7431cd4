// What Regime and Portfolio share: several models on one book.
import { mergeMarkets } from "#engine/market/derive";
import { leavesOf, type Model, type Part } from "#engine/plan/model";
import { paramPrefix } from "#engine/plan/param-prefix";
import { type Finding, Problem } from "#engine/problem";
import { didYouMean } from "#engine/suggest";
import { notice, when } from "../findings.ts";

const MOST_LEAVES = 100;

export const modelsPort = { label: "Models", accepts: ["model"], many: true } as const;

export function indexOfInput(id: string, wired: { from: string }[], setting: string): number {
  const index = wired.findIndex(({ from }) => from === id);
  if (index >= 0) return index;
  const hint = didYouMean(
    id,
    wired.map(({ from }) => from),
  );
  throw new Problem("bad-setting", `"${setting}" names "${id}", which is not wired into this node.${hint}`);
}

/** A part's parameter `fast` becomes `trend.fast`, after its node. The book charges the dearest of the parts' costs. */
export function combine(wired: { from: string; value: Model }[], weightOf: (id: string) => number) {
  const parts = wired.map(({ from, value }): Part => ({
    model: value,
    prefix: paramPrefix(from),
    weight: weightOf(from),
  }));
  const models = parts.map(({ model }) => model);
  if (new Set(parts.map(({ prefix }) => prefix)).size < parts.length) {
    throw new Problem(
      "bad-wire",
      "Two of its models have ids that differ only in punctuation, so their parameters would share names. Rename one.",
    );
  }
  if (models.flatMap(leavesOf).length > MOST_LEAVES)
    throw new Problem("too-large", `It holds more than ${MOST_LEAVES} models in all. Use fewer.`);
  const { fill } = models[0].execution;
  const other = models.find(({ execution }) => execution.fill !== fill);
  if (other) {
    throw new Problem(
      "mixed-fills",
      `"${models[0].id}" fills at the ${fill} and "${other.id}" at the ${other.execution.fill}, but one book has one fill. Give them the same "fill".`,
    );
  }
  const dearest = (charge: "cost" | "borrowRate" | "shortRate") =>
    Math.max(...models.map(({ execution }) => execution[charge]));
  return {
    parts,
    market: mergeMarkets(models.map(({ market }) => market)),
    params: Object.fromEntries(
      parts.flatMap(({ model, prefix }) =>
        Object.entries(model.params).map(([name, value]) => [prefix + name, value]),
      ),
    ),
    execution: {
      fill,
      cost: dearest("cost"),
      borrowRate: dearest("borrowRate"),
      shortRate: dearest("shortRate"),
    },
  };
}

export const adviseOnCosts = (model: Model): Finding[] =>
  when(
    leavesOf(model).some(({ execution }) => JSON.stringify(execution) !== JSON.stringify(model.execution)),
    () =>
      notice(
        "dearest-costs",
        "Its models have different costs. Their positions are netted on one book, which charges the highest.",
      ),
  );
