import { z } from "zod";
import { calendarOf } from "#engine/market/frame";
import { Problem } from "#engine/problem";
import { type FoldSettings, walkForwardFolds } from "#engine/validation/folds";
import type { Block } from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";
import { defineNode } from "../define.ts";
import { setUpOf, validationsOf } from "../trials.ts";
import { walk, walkPort } from "../validation/walk.ts";
import { figure, text } from "../views/pieces.ts";
import { workOfRuns } from "../work.ts";

export const windowMatrix = defineNode({
  type: "window-matrix",
  version: 1,
  title: "Window Matrix",
  summary:
    "The walk-forward again over fold counts and test ratios, to see whether its result hangs on one choice.",
  group: "Stress tests",
  inputs: { walk: walkPort },
  settings: z.strictObject({
    folds: z
      .array(z.int().min(1))
      .min(1)
      .max(10)
      .default([3, 4, 5, 6, 7])
      .meta({ title: "Fold counts", description: "None may pass the Walk-Forward's cap." }),
    testRatios: z
      .array(z.number().positive())
      .min(1)
      .max(10)
      .default([0.2, 0.25, 0.3333, 0.5])
      .meta({ title: "Test ratios", description: "Test ÷ train." }),
  }),
  async run(context) {
    const { search, settings: base } = context.inputs.walk[0].value;
    const { folds: counts, testRatios } = context.settings;
    const time = calendarOf(search.model.market);
    if (Math.max(...counts) > base.maxFolds) {
      throw new Problem(
        "too-many-folds",
        `"folds" goes up to ${Math.max(...counts)}, over the Walk-Forward's cap of ${base.maxFolds}. Lower it, or raise that node's "maxFolds".`,
      );
    }
    const { scheme, start, gap, maxFolds } = base;
    const setUps = testRatios.flatMap((testRatio) =>
      counts.map((folds): FoldSettings => ({ scheme, start, gap, maxFolds, folds, testRatio })),
    );
    const layouts = setUps.map((setUp) => walkForwardFolds(time, search.warm, setUp));
    context.admit(
      search.work + workOfRuns(search.model, 2 * layouts.flat().length),
      `A matrix of ${plural(setUps.length, "walk-forward")}`,
    );

    const cells = await Promise.all(
      layouts.map(async (folds, cell) => {
        const { metrics, verdict, efficiency } = (await walk(search, folds, context)).judged;
        const failed = verdict.checks
          .filter((check) => check.decides && !check.passed)
          .map(({ label }) => label);
        const passed = verdict.outcome === "holds up";
        return {
          folds: folds.length,
          testRatio: setUps[cell].testRatio,
          sharpe: metrics.sharpe,
          efficiency,
          verdict: verdict.outcome,
          passed,
          failed,
        };
      }),
    );
    const passes = cells.filter(({ passed }) => passed).length;
    const reading =
      passes === 0
        ? "It holds up under no choice of windows."
        : passes >= 0.75 * cells.length
          ? "It holds up under most choices of windows."
          : "Whether it holds up hangs on the choice of windows.";
    const blocks: Block[] = [
      text(
        `${passes} of ${cells.length} pass. ${reading} Each cell counts as a trial. Taking the best of them would fit the windows to the result.`,
      ),
      {
        kind: "heat-map",
        title: "Out-of-sample Sharpe, and whether it holds up",
        measure: { label: "Sharpe", unit: "ratio" },
        x: { label: "Folds", values: counts },
        y: { label: "Test ÷ train", values: testRatios.map((ratio) => format(ratio, "ratio")) },
        values: Float64Array.from(cells, ({ sharpe }) => sharpe ?? NaN),
        passed: cells.map(({ passed }) => passed),
      },
      {
        kind: "table",
        id: "set-ups",
        title: "Each set-up",
        columns: [
          { label: "Folds", unit: "count" },
          { label: "Test ÷ train", unit: "ratio" },
          { label: "Sharpe", unit: "ratio", tone: "out-of-sample" },
          { label: "Verdict", unit: "text" },
          { label: "Checks failed", unit: "text" },
        ],
        rows: cells.map(({ folds, testRatio, sharpe, verdict, failed }) => ({
          cells: [folds, testRatio, sharpe, verdict, failed.join("; ")],
        })),
      },
    ];
    const presentation = {
      result: { passed: passes, cells },
      headline: { figure: figure("Set-ups that hold up", `${passes} of ${cells.length}`, "text") },
      findings: [],
      sections: [{ id: "summary", title: "Matrix", view: () => ({ blocks }) }],
    };
    return { trials: [validationsOf(search, setUps.map(setUpOf))], present: () => presentation };
  },
});
