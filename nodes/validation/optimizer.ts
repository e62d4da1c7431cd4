import { z } from "zod";
import type { Metrics } from "#engine/book/metrics";
import { type Objective, OBJECTIVES } from "#engine/book/objectives";
import { calendarOf } from "#engine/market/frame";
import type { Span } from "#engine/market/time";
import type { Model } from "#engine/plan/model";
import { Problem } from "#engine/problem";
import { type Job, overCandidates, phaseOf, workOfCandidate } from "#engine/search/batches";
import { type Candidates, gridSize, MOST_CANDIDATES, paramsAt } from "#engine/search/candidates";
import { type Rule, winnerOf } from "#engine/search/pick";
import { rangesSchema, spaceOf } from "#engine/search/ranges";
import { refuseIfTooLarge, Search } from "#engine/search/search";
import type { Window } from "#engine/search/sweep";
import { moments } from "#engine/statistics/moments";
import type { Compute } from "#engine/tasks";
import { deflate, type Deflation, spreadOf } from "#engine/validation/deflation";
import type { Block, Figure, Section } from "#engine/view/blocks";
import { format, formatParams, plural } from "#engine/view/format";
import { defineNode } from "../define.ts";
import { edgeFindings, idleRangeFindings, notice, warning, when } from "../findings.ts";
import { trialOf } from "../trials.ts";
import { equityOf, sparklineOf } from "../views/curves.ts";
import { heatMapView, leadersTable } from "../views/search.ts";
import { figure, luckBlock, metricsBlock, sharpeFigure } from "../views/pieces.ts";
import { workOfRuns } from "../work.ts";

const settings = z.strictObject({
  ranges: rangesSchema.default({}).meta({
    title: "Ranges",
    description: "For each parameter to search, a list of values or from, to and step.",
    widget: "ranges",
  }),
  where: z.string().optional().meta({
    title: "Only where",
    description: "A condition that candidates must meet.",
    placeholder: "fast < slow",
    widget: "constraint",
  }),
  objective: z
    .enum(Object.keys(OBJECTIVES) as Objective[])
    .default("sharpe")
    .meta({ title: "Objective", description: "What the winner is best at." }),
  pick: z.enum(["best", "plateau"]).default("best").meta({
    title: "Pick",
    description: "The best score, or the middle of the candidates that score nearly as well.",
  }),
  minTrades: z
    .int()
    .min(0)
    .default(1)
    .meta({ title: "Least trades", description: "A candidate with fewer trades in a window cannot win it." }),
  budget: z.int().min(1).max(MOST_CANDIDATES).optional().meta({
    title: "Budget",
    widget: "budget",
    description: "Search an even sample of this many candidates, drawn without regard to any result.",
    group: "Sampling",
  }),
  seed: z
    .int()
    .min(0)
    .default(1)
    .meta({ title: "Seed", description: "The same seed draws the same sample.", group: "Sampling" }),
});

/** A window to pick a winner on, and every candidate's Sharpe ratio there, whose spread tells how much luck can do. */
export const contestWindows = (spans: Span[], { objective, minTrades }: Omit<Rule, "pick">): Window[] => [
  { spans, measure: objective, minTrades },
  { spans, measure: "sharpe", minTrades: 0 },
];

/** Finding the warm bar reads only the first bars, so it is taken as this much of the search. */
const WARMING = 0.05;

async function warmBarOf(model: Model, candidates: Candidates, compute: Compute, job: Job): Promise<number> {
  const workEach = Math.min(workOfCandidate(model), 2048 * model.market.series.length) / 4;
  const bars = await overCandidates(compute, { model, candidates, workEach }, job, (some, options) =>
    compute.run("warmBar", { model, candidates: some }, options),
  );
  return Math.max(...bars);
}

const winnerFigure = (metrics: Metrics, deflation: Deflation | null): Figure => ({
  ...sharpeFigure(metrics, "in-sample"),
  label: `In-sample, ${format(deflation?.deflatedSharpe ?? null, "share")} deflated`,
  help: "The winner's Sharpe ratio on the bars that picked it, and the chance that it is more than luck.",
});

export const optimizer = defineNode({
  type: "optimizer",
  version: 1,
  title: "Optimizer",
  summary: "Declares the ranges to search, and shows the in-sample winner with its luck taken off.",
  group: "Validation",
  inputs: { model: { label: "Model", accepts: ["model"], early: true } },
  output: "search",
  settings,
  async run(context) {
    const { id, settings: given, inputs, services, signal } = context;
    const { compute } = services;
    const model = inputs.model[0].value;
    const space = spaceOf(given, model.params);
    const candidates = await compute.run("listCandidates", space, {
      work: (space.budget ?? gridSize(space)) * ((space.where ?? space.budget) ? 200 : 10),
      signal,
    });
    if (candidates.count === 0)
      throw new Problem(
        "no-candidates",
        `No candidate passes "where", ${space.where}. Loosen it, or widen the ranges.`,
      );
    const description = `A search of ${plural(candidates.count, "candidate")}`;
    refuseIfTooLarge(candidates.count * workOfCandidate(model), description);
    context.admit(candidates.count * workOfCandidate(model), description);

    const rule = { objective: given.objective, minTrades: given.minTrades, pick: given.pick };
    const search = new Search(
      {
        model,
        candidates,
        rule,
        warm: await warmBarOf(model, candidates, compute, phaseOf(context, 0, WARMING)),
      },
      compute,
      (text) => services.digest(text),
    );
    const declared = { search, node: id, ranges: given.ranges };
    context.handOn(declared);

    const spans = [{ from: search.warm, to: calendarOf(model.market).length }];
    const [scores, sharpes] = await search.scores(contestWindows(spans, rule), phaseOf(context, WARMING, 1));
    const winner = winnerOf(scores, candidates, rule);
    const best =
      winner < 0
        ? null
        : await compute.run(
            "fit",
            { model, params: paramsAt(candidates, winner), spans },
            { work: workOfRuns(model), signal },
          );
    const { barsPerYear } = model.market;
    const luck = best && {
      best,
      shape: moments(best.returns),
      spread: spreadOf(sharpes, barsPerYear),
      sparkline: sparklineOf(equityOf(best.returns)),
    };
    const findings = [
      ...(best ? edgeFindings(declared, best.params, "The winner") : []),
      ...when(!best, () =>
        warning(
          "no-winner",
          `No candidate makes ${plural(rule.minTrades, "trade")} without ruin, so none can win. Lower "minTrades" or change the ranges.`,
        ),
      ),
      ...idleRangeFindings(declared),
      ...when(space.axes.length === 0, () =>
        notice("no-ranges", "It has no ranges, so its one candidate is the model as it stands."),
      ),
      ...when(space.budget !== undefined, () =>
        notice(
          "sampled",
          `It searched a sample of ${plural(candidates.count, "candidate")}, out of a grid of ${plural(gridSize(space), "point")}.`,
        ),
      ),
    ];

    return {
      output: { ...declared, best },
      bytes: candidates.steps.byteLength + 2 * scores.byteLength + (best?.returns.byteLength ?? 0),
      trials: [trialOf(model, space)],
      present(facts) {
        const trials = facts.trials(model);
        const deflation = luck && deflate(luck.shape, luck.spread, trials, barsPerYear);
        const note = `The pick of ${plural(candidates.count, "candidate")} on all visible bars. A Walk-Forward never uses it, since it has seen every test window.`;
        const figures: Block[] =
          best && deflation
            ? [
                metricsBlock(
                  `Winner, in-sample: ${formatParams(best.params)}`,
                  best.metrics,
                  "in-sample",
                  note,
                ),
                luckBlock("the winner", deflation, trials),
              ]
            : [];
        const sections: Section[] = [
          {
            id: "summary",
            title: "Search",
            view(chosen) {
              const { blocks, choices } = heatMapView(search, scores, winner, chosen);
              return { choices, blocks: [...figures.slice(0, 1), ...blocks, ...figures.slice(1)] };
            },
          },
          { id: "candidates", title: "Candidates", view: () => ({ blocks: [leadersTable(search, scores)] }) },
        ];
        return {
          result: {
            candidates: candidates.count,
            best: best && { params: best.params, metrics: best.metrics, ...deflation },
          },
          headline: luck
            ? { figure: winnerFigure(luck.best.metrics, deflation), sparkline: luck.sparkline }
            : { figure: figure("Winner", "none", "text") },
          findings,
          sections,
        };
      },
    };
  },
});
