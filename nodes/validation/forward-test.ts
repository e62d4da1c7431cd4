import { barsIn } from "#engine/market/spans";
import { z } from "zod";
import { calendarOf } from "#engine/market/frame";
import type { Config, Model } from "#engine/plan/model";
import { Problem } from "#engine/problem";
import { listCandidates } from "#engine/search/candidates";
import { pointSpace } from "#engine/search/ranges";
import { USUAL_FOLD_CAP } from "#engine/validation/folds";
import type { Figure, Section } from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";
import type { Frozen, Holdout } from "../contract.ts";
import { type Context, defineNode, type Typed } from "../define.ts";
import { notice, warning, when } from "../findings.ts";
import { criteriaSchema } from "../holdout.ts";
import {
  type Expectation,
  holdoutTables,
  paperBlocks,
  revealedBlocks,
  sealedBlocks,
  standingOf,
} from "../views/holdout.ts";
import { workOfRuns } from "../work.ts";
import { evidenceOf, strongestOf } from "./evidence.ts";

type Source = Typed<"walk-forward" | "search" | "model">;

const BAND_DRAWS = 1000;

const modelOf = (source: Source): Model =>
  source.type === "model" ? source.value : source.value.search.model;

async function configOf(
  source: Source,
  { services: { compute }, signal }: Context<unknown>,
): Promise<Config> {
  const model = modelOf(source);
  const params =
    source.type === "model"
      ? model.params
      : source.type === "search"
        ? source.value.best?.params
        : source.value.median;
  if (!params) throw new Problem("no-winner", `"${source.from}" has no winner to freeze. See its findings.`);
  const options = { work: workOfRuns(model), signal };
  const bars = calendarOf(model.market).length;
  const sizedFrom = async () => {
    if (source.type === "search") return source.value.search.warm;
    if (source.type === "model")
      return compute.run("warmBar", { model, candidates: listCandidates(pointSpace(params)) }, options);
    return bars - barsIn(source.value.folds[source.value.folds.length - 1].train);
  };
  const sizes = await compute.run(
    "measureSizes",
    { model, params, spans: [{ from: await sizedFrom(), to: bars }] },
    options,
  );
  return { model, params, sizes };
}

function headlineOf({ status, outlook }: Holdout): Figure {
  if (outlook.bars === 0)
    return { label: "No bar past the anchor", value: "no holdout", unit: "text", tone: "warning" };
  if (status.state !== "revealed")
    return { label: plural(outlook.bars, "holdout bar"), value: status.state, unit: "text", tone: "holdout" };
  const { stamp } = status;
  const label = `Sharpe ${format(stamp.metrics.sharpe, "ratio")}, ${standingOf(stamp)}`;
  return {
    label,
    value: stamp.passed ? "passed" : "failed",
    unit: "text",
    tone: stamp.passed ? "good" : "bad",
  };
}

function sectionsOf(frozen: Frozen, { status, outlook, opened }: Holdout, expect?: Expectation): Section[] {
  if (status.state !== "revealed" || !opened)
    return [{ id: "summary", title: "Holdout", view: () => ({ blocks: sealedBlocks(frozen, outlook) }) }];
  return [
    {
      id: "summary",
      title: "Holdout",
      view: async () => ({ blocks: await revealedBlocks(status.stamp, await opened(), expect) }),
    },
    {
      id: "months",
      title: "Months",
      view: async () => ({ blocks: holdoutTables(status.stamp, await opened()) }),
    },
    { id: "paper", title: "Paper trading", view: async () => ({ blocks: paperBlocks(await opened()) }) },
  ];
}

export const forwardTest = defineNode({
  type: "forward-test",
  version: 1,
  title: "Forward-Test",
  summary: "Freezes one config and replays it past the anchor, once, after you commit.",
  group: "Validation",
  inputs: {
    config: {
      label: "Config",
      accepts: ["walk-forward", "search", "model"],
      many: true,
      refuses: {
        diagnostic:
          "A Purged K-Fold trains on bars later than its tests, so it is a diagnostic and cannot feed a Forward-Test. Use a Walk-Forward.",
      },
    },
  },
  settings: z.strictObject({
    hypothesis: z.string().max(5000).default("").meta({
      title: "Hypothesis",
      description: "What you expect of the holdout, and why. It goes into the stamp.",
      widget: "prose",
    }),
    criteria: criteriaSchema.prefault({}).meta({
      title: "Pass criteria",
      description: "What the holdout must show. They are frozen with the commitment.",
    }),
  }),
  async run(context) {
    const { inputs, settings, services } = context;
    const ranked = inputs.config.map((source) => ({
      source,
      from: source.from,
      evidence: evidenceOf(modelOf(source), source.type === "walk-forward"),
    }));
    const { source, evidence } = strongestOf(ranked);
    const walk = source.type === "walk-forward" ? source.value : undefined;
    const raisedFoldCap = walk && walk.settings.maxFolds > USUAL_FOLD_CAP ? walk.settings.maxFolds : null;
    const frozen: Frozen = { ...(await configOf(source, context)), ...settings, evidence, raisedFoldCap };
    const expect =
      walk &&
      ((horizon: number) =>
        services.compute.run(
          "equityBands",
          { returns: walk.judged.returns, horizon, draws: BAND_DRAWS, seed: 1 },
          { work: 3 * BAND_DRAWS * horizon },
        ));
    return {
      frozen,
      present(facts) {
        const holdout = facts.holdout();
        const { status } = holdout;
        const changes = status.state === "sealed" ? status.outdated?.changes : undefined;
        return {
          result: {
            state: status.state,
            params: frozen.params,
            evidence,
            ...(status.state === "committed" && { commitment: status.commitment.commitment }),
            ...(status.state === "revealed" && { stamp: status.stamp }),
          },
          headline: { figure: headlineOf(holdout) },
          findings: [
            ...when(ranked.length > 1, () =>
              notice(
                "strongest-only",
                `Of all that is wired in, only the strongest evidence meets the holdout: "${source.from}".`,
              ),
            ),
            ...when(changes !== undefined, () =>
              warning(
                "commitment-outdated",
                `The earlier commitment no longer matches. ${changes?.join(" ")}`,
              ),
            ),
          ],
          sections: sectionsOf(frozen, holdout, expect),
        };
      },
    };
  },
});
