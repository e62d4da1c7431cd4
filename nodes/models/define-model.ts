// A model node only says how its model is built. Running it and showing it are the same for all.
import type { z } from "zod";
import { calendarOf } from "#engine/market/frame";
import type { Model } from "#engine/plan/model";
import { throughout } from "#engine/plan/schedule";
import type { Finding } from "#engine/problem";
import { listCandidates } from "#engine/search/candidates";
import { pointSpace } from "#engine/search/ranges";
import type { Section } from "#engine/view/blocks";
import { type Context, type Definition, defineNode, type Node, type Port } from "../define.ts";
import { recordFindings, staleOutsideFindings, warning, when } from "../findings.ts";
import { trialOf } from "../trials.ts";
import { equityCharts, equityOf, heldCurve, sparklineOf } from "../views/curves.ts";
import { metricsBlock, sharpeFigure } from "../views/pieces.ts";
import { recordSections, timesOf, type Traded } from "../views/record.ts";
import { workOfJournal, workOfRuns } from "../work.ts";

async function runModel(
  model: Model,
  advice: Finding[],
  { services: { compute }, signal, handOn }: Context<unknown, unknown, Model>,
) {
  const { params } = model;
  const space = pointSpace(params);
  const options = { work: workOfRuns(model), signal };
  const warm = await compute.run("warmBar", { model, candidates: listCandidates(space) }, options);
  // Its formulas have resolved, so a search of it can start its workers while this backtest runs.
  handOn(model);
  const spans = [{ from: warm, to: calendarOf(model.market).length }];
  const { sizes, returns, metrics } = await compute.run("fit", { model, params, spans }, options);
  const schedule = throughout({ model, params, sizes });
  const trading = await compute.run("trading", { schedule, spans }, { work: workOfJournal(model), signal });
  const traded: Traded = { schedule, spans, returns, metrics, tone: "in-sample" };

  const summary: Section = {
    id: "summary",
    title: "Backtest",
    async view() {
      const held = await compute.run("benchmark", { model, spans }, { work: options.work });
      const note =
        "One run over all visible bars. It is in-sample: these bars were in view when its settings were chosen.";
      const curves = [{ label: "Backtest, in-sample", returns, tone: traded.tone }, heldCurve(held.returns)];
      return {
        blocks: [
          metricsBlock("Backtest, in-sample", metrics, "in-sample", note),
          ...equityCharts("Growth of 1", timesOf(traded), curves),
        ],
      };
    },
  };
  const presentation = {
    result: { metrics, trading },
    params,
    headline: { figure: sharpeFigure(metrics, "in-sample"), sparkline: sparklineOf(equityOf(returns)) },
    findings: [
      ...advice,
      ...staleOutsideFindings(model),
      ...recordFindings(model, metrics, trading),
      ...when(trading.exposure === 0, () =>
        warning("no-trades", "It never holds a position. Check that its conditions can be true."),
      ),
    ],
    sections: [summary, ...recordSections(traded, compute)],
  };
  return {
    output: model,
    bytes: returns.byteLength,
    trials: [trialOf(model, space)],
    present: () => presentation,
  };
}

type ModelDefinition<Schema extends z.ZodType, Ports extends Record<string, Port>> = Omit<
  Definition<Schema, Ports, "model">,
  "run" | "output" | "group"
> &
  Required<Pick<Definition<Schema, Ports, "model">, "build">> & { advise?: (model: Model) => Finding[] };

export function defineModel<Schema extends z.ZodType, const Ports extends Record<string, Port>>(
  definition: ModelDefinition<Schema, Ports>,
): Node {
  return defineNode<Schema, Ports, "model">({
    ...definition,
    group: "Models",
    output: "model",
    run(context) {
      const model = definition.build(context.id, context.settings, context.inputs);
      return runModel(model, definition.advise?.(model) ?? [], context);
    },
  });
}
