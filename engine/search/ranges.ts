import { z } from "zod";
import type { Params, ParamValue } from "../formula/syntax.ts";
import { parseSettings } from "../graph/parse.ts";
import { Problem } from "../problem.ts";
import { didYouMean } from "../suggest.ts";
import { plural } from "../view/format.ts";
import { gridSize, listCandidates } from "./candidates.ts";
import { type Space, tidy } from "./space.ts";

const MOST_VALUES = 1_000_000;

export const paramValueSchema = z.union([z.number(), z.string()]);

export const rangesSchema = z.record(
  z.string(),
  z.union([
    z.array(paramValueSchema).min(1),
    z.strictObject({ from: z.number(), to: z.number(), step: z.number().positive().default(1) }),
  ]),
);

export type Ranges = z.output<typeof rangesSchema>;

function valuesOf(name: string, range: Ranges[string]): ParamValue[] {
  if (Array.isArray(range)) return [...new Set(range)];
  const { from, to, step } = range;
  if (to < from)
    throw new Problem(
      "bad-range",
      `The range of "${name}" runs from ${from} down to ${to}. Put the smaller first.`,
    );
  const length = Math.floor((to - from) / step + 1e-9) + 1;
  if (length > MOST_VALUES) {
    throw new Problem(
      "too-large",
      `The range of "${name}" has ${plural(length, "value")}, over the limit of a million. Use a longer step.`,
    );
  }
  return Array.from({ length }, (_, index) =>
    Math.abs(from + index * step) < 1e-9 * step ? 0 : tidy(from + index * step),
  );
}

/** One set of parameters, as the space that holds only it. */
export const pointSpace = (params: Params): Space => ({ fixed: params, axes: [], seed: 0 });

export function spaceOf(
  search: { ranges: Ranges; where?: string; budget?: number; seed?: number },
  params: Params,
): Space {
  const axes = Object.entries(search.ranges).map(([name, range]) => {
    if (Object.hasOwn(params, name)) return { name, values: valuesOf(name, range) };
    const hint =
      didYouMean(name, Object.keys(params), 2) ||
      ` It has ${Object.keys(params).join(", ") || "none"}. Remove the range, or add the parameter.`;
    throw new Problem("unknown-parameter", `The model has no parameter "${name}" to search.${hint}`);
  });
  const fixed = Object.fromEntries(
    Object.entries(params).filter(([name]) => !Object.hasOwn(search.ranges, name)),
  );
  const space: Space = { fixed, axes, seed: 0 };
  if (search.where?.trim()) space.where = search.where;
  const isSampled = search.budget !== undefined && search.budget < gridSize(space);
  return isSampled ? { ...space, budget: search.budget, seed: search.seed ?? 0 } : space;
}

const QUICK_TO_LIST = 300_000;

/** For ranges as they are typed. Where the grid is too large to go through at once, `where` is not applied. */
export function countCandidates(ranges: unknown, where: string | undefined, params: Params): number {
  const space = spaceOf({ ranges: parseSettings(rangesSchema, ranges), where }, params);
  return space.where && gridSize(space) <= QUICK_TO_LIST ? listCandidates(space).count : gridSize(space);
}
