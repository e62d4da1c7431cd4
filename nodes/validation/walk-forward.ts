import { z } from "zod";
import type { Params } from "#engine/formula/syntax";
import { calendarOf } from "#engine/market/frame";
import type { Span } from "#engine/market/time";
import { paramsAt } from "#engine/search/candidates";
import { bestOf, medianConfig } from "#engine/search/pick";
import { moments } from "#engine/statistics/moments";
import { deflate, spreadOf } from "#engine/validation/deflation";
import { MOST_FOLDS, stitchedSpans, USUAL_FOLD_CAP, walkForwardFolds } from "#engine/validation/folds";
import { type Figure, type Section, OUTCOME_TONES } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { defineNode } from "../define.ts";
import { edgeFindings, recordFindings } from "../findings.ts";
import { setUpOf, validationsOf } from "../trials.ts";
import { equityOf, sparklineOf } from "../views/curves.ts";
import {
  fitsChart,
  foldsTable,
  parameterPlots,
  sharpesPlot,
  stitchedBlocks,
  tradedOf,
} from "../views/folds.ts";
import { luckBlock } from "../views/pieces.ts";
import { recordSections } from "../views/record.ts";
import { satisfactionBlock, survivalBlock, yardsticks } from "../views/verdict.ts";
import { workOfJournal, workOfRuns } from "../work.ts";
import { foldFindings, medianFindings } from "./fold-findings.ts";
import { contestWindows } from "./optimizer.ts";
import { foldSpansOf, rankedWalk, resultOf, searchPort } from "./walk.ts";

const length = (title: string, description: string, placeholder?: string) =>
  z.string().optional().meta({ title, description, placeholder, group: "By length" });

const settings = z.strictObject({
  scheme: z.enum(["rolling", "anchored"]).default("rolling").meta({
    title: "Scheme",
    description: "A rolling train window slides. An anchored one keeps its start and grows.",
  }),
  folds: z.int().min(1).max(100_000).default(USUAL_FOLD_CAP).meta({
    title: "Folds",
    unless: "train",
    description: "How many test windows tile the bars up to the anchor.",
  }),
  testRatio: z
    .number()
    .positive()
    .max(100)
    .default(1 / 3)
    .meta({
      title: "Test ÷ train",
      unless: "train",
      description: "The length of a test window against its train window.",
    }),
  start: z.string().optional().meta({
    title: "Start",
    description: "Where the first train window begins. The first warm bar if left out.",
    widget: "date",
  }),
  gap: z
    .int()
    .min(0)
    .default(0)
    .meta({ title: "Gap", description: "Bars dropped from the end of each train window." }),
  train: length(
    "Train",
    "The train window's length, in bars, days, weeks, months or years. With the test's, it replaces the count.",
    "24 months",
  ),
  test: length("Test", "The test window's length.", "6 months"),
  step: length("Step", "How far each fold moves on. The test's length if left out, and never shorter."),
  maxFolds: z.int().min(1).max(MOST_FOLDS).default(USUAL_FOLD_CAP).meta({
    title: "Fold cap",
    description: "More folds than this are refused. A raised cap shows on the node and in the stamp.",
    group: "Cap",
  }),
});

export const walkForward = defineNode({
  type: "walk-forward",
  version: 1,
  title: "Walk-Forward",
  summary: "Picks a winner on each train window, tests it on the bars after, and gives a verdict.",
  group: "Validation",
  inputs: { search: searchPort },
  output: "walk-forward",
  settings,
  async run(context) {
    const { id, settings: given, inputs, services, signal } = context;
    const { compute } = services;
    const declared = inputs.search[0].value;
    const { search } = declared;
    const { model, candidates } = search;
    const { barsPerYear } = model.market;
    const time = calendarOf(model.market);
    const folds = walkForwardFolds(time, search.warm, given);
    const spans = stitchedSpans(folds);
    context.admit(search.work, "Walking this search forward");

    const [walked, [scores, sharpes]] = await Promise.all([
      rankedWalk(search, folds, context),
      search.scores(contestWindows(spans, { objective: search.rule.objective, minTrades: 1 }), context),
    ]);
    const { judged } = walked;
    const picks = walked.picks.filter((pick) => pick >= 0);
    const median = picks.length > 0 ? medianConfig(candidates, picks) : null;
    const best = bestOf(scores);
    const traded = tradedOf(walked);
    const fit = async (params: Params | undefined, over: Span[]) =>
      params ? compute.run("fit", { model, params, spans: over }, { work: workOfRuns(model), signal }) : null;
    const [hindsight, satisfaction, trading] = await Promise.all([
      fit(best < 0 ? undefined : paramsAt(candidates, best), spans),
      fit(median?.params, [{ from: folds[0].train[0].from, to: time.length }]),
      compute.run("trading", { schedule: traded.schedule, spans }, { work: workOfJournal(model), signal }),
    ]);

    const [shape, spread] = [hindsight && moments(hindsight.returns), spreadOf(sharpes, barsPerYear)];
    const { outcome } = judged.verdict;
    const verdictFigure: Figure = {
      label: `Tested Sharpe ${format(judged.metrics.sharpe, "ratio")}`,
      value: outcome,
      unit: "text",
      tone: OUTCOME_TONES[outcome],
      help: judged.verdict.sentence,
    };
    const headline = { figure: verdictFigure, sparkline: sparklineOf(equityOf(judged.returns)) };
    const findings = [
      ...recordFindings(model, judged.metrics, trading),
      ...foldFindings(walked, id, given),
      ...(median
        ? [...medianFindings(walked, median), ...edgeFindings(declared, median.params, "The median config")]
        : []),
    ];
    const medianBlocks = satisfaction ? [satisfactionBlock(satisfaction)] : [];
    const details: Section[] = [
      {
        id: "folds",
        title: "Folds",
        view: async () => ({
          blocks: [
            foldsTable(walked),
            sharpesPlot(walked),
            ...parameterPlots(walked, median?.params ?? {}),
            await fitsChart(walked, compute),
          ],
        }),
      },
      ...recordSections(traded, compute),
    ];

    return {
      output: { search, settings: given, folds, judged, median: median?.params ?? null },
      bytes: 40 * time.length + scores.byteLength,
      trials: [validationsOf(search, [setUpOf(given)])],
      present(facts) {
        const trials = facts.trials(model);
        const deflation = shape && deflate(shape, spread, trials, barsPerYear);
        const luck = deflation ? [luckBlock("the hindsight winner", deflation, trials)] : [];
        const summary: Section = {
          id: "summary",
          title: "Verdict",
          view: () => ({
            blocks: [
              { kind: "verdict", ...judged.verdict },
              ...stitchedBlocks(walked, "Stitched record, out-of-sample"),
              survivalBlock(walked),
              yardsticks(judged, hindsight),
              ...luck,
              ...medianBlocks,
            ],
          }),
        };
        const result = {
          verdict: judged.verdict,
          ...resultOf(walked),
          probabilisticSharpe: judged.probabilisticSharpe,
          trading,
          hindsight: hindsight && { params: hindsight.params, metrics: hindsight.metrics, ...deflation },
          satisfaction: satisfaction && {
            params: satisfaction.params,
            metrics: satisfaction.metrics,
            sample: "in-sample",
          },
        };
        return { result, headline, findings, sections: [summary, ...details], folds: foldSpansOf(walked) };
      },
    };
  },
});
