import { z } from "zod";
import { quantile } from "#engine/statistics/summary";
import type { Block, TimeChartBlock } from "#engine/view/blocks";
import { plural } from "#engine/view/format";
import { defineNode } from "../define.ts";
import { walkPort } from "../validation/walk.ts";
import { equityOf } from "../views/curves.ts";
import { tradedOf } from "../views/folds.ts";
import { figure, histogram } from "../views/pieces.ts";
import { timesOf } from "../views/record.ts";
import { workOfRuns } from "../work.ts";
import { seedSetting } from "./settings.ts";

const COST_RUNS = 45;
const BPS = 10_000;

const spreadOf = (sorted: Float64Array) => ({
  low: quantile(sorted, 0.05),
  median: quantile(sorted, 0.5),
  high: quantile(sorted, 0.95),
});

export const monteCarlo = defineNode({
  type: "monte-carlo",
  version: 1,
  title: "Monte Carlo",
  summary:
    "Resamples the out-of-sample record for the range of equity and drawdown, and finds the cost that ends the edge.",
  group: "Stress tests",
  inputs: { walk: walkPort },
  settings: z.strictObject({
    draws: z
      .int()
      .min(100)
      .max(20_000)
      .default(1000)
      .meta({ title: "Draws", description: "How many resampled records to make." }),
    seed: seedSetting,
  }),
  async run({ inputs, settings, services: { compute }, signal, admit }) {
    const traded = tradedOf(inputs.walk[0].value);
    const { schedule, spans, returns, metrics } = traded;
    const [bandWork, costWork] = [3 * settings.draws * returns.length, workOfRuns(schedule.model, COST_RUNS)];
    admit(bandWork + costWork, `A resampling of ${plural(settings.draws, "draw")}`);
    const [bands, costs] = await Promise.all([
      compute.run(
        "equityBands",
        { returns, horizon: returns.length, ...settings },
        { work: bandWork, signal },
      ),
      compute.run("costCurve", { schedule, spans }, { work: costWork, signal }),
    ]);

    const [totalReturn, maxDrawdown] = [spreadOf(bands.finalReturns), spreadOf(bands.maxDrawdowns)];
    const lossChance = bands.finalReturns.filter((value) => value < 0).length / settings.draws;
    const breakEvenBps = costs.breakEven === null ? null : costs.breakEven * BPS;
    const paidBps = schedule.model.execution.cost * BPS;
    const blocks = (): Block[] => {
      const at = (values: Float64Array) => Float64Array.from(bands.bars, (bar) => values[bar]);
      const bandChart = (
        title: string,
        low: Float64Array,
        median: Float64Array,
        high: Float64Array,
      ): TimeChartBlock => ({
        kind: "time-chart",
        title,
        unit: "change",
        time: at(timesOf(traded)),
        band: { label: "5% to 95%", low, high },
        lines: [{ label: "Median", values: median, tone: "benchmark", style: "dashed" }],
      });
      const equity = bandChart("Growth of 1", bands.low, bands.median, bands.high);
      equity.lines.push({ label: "Out-of-sample", values: at(equityOf(returns)), tone: "out-of-sample" });
      return [
        {
          kind: "figures",
          title: `Over ${plural(settings.draws, "resampled record")}`,
          note: "They reuse the out-of-sample returns in blocks, so they show luck in the order and mix of those returns, not a change of market.",
          figures: [
            figure("Return, worst 5%", totalReturn.low, "change"),
            figure("Return, median", totalReturn.median, "change"),
            figure("Chance of a loss", lossChance, "share"),
            figure("Drawdown, median", maxDrawdown.median, "change"),
            figure("Drawdown, worst 5%", maxDrawdown.low, "change", "Size the account to live through this."),
            figure(
              "Edge gone at, bps",
              breakEvenBps,
              "count",
              "The cost a side at which the same trades make nothing. Blank if they still gain at 2,500.",
            ),
          ],
        },
        {
          ...equity,
          unit: "multiple",
          log: bands.low.every((value) => value > 0),
          note: "After a reveal, the Forward-Test node draws the holdout over such a band.",
        },
        {
          ...bandChart(
            "Deepest drawdown so far",
            bands.drawdownLow,
            bands.drawdownMedian,
            bands.drawdownHigh,
          ),
          short: true,
        },
        histogram(
          {
            title: "Deepest drawdown",
            rules: [{ axis: "x", value: metrics.maxDrawdown, label: "Actual", tone: "out-of-sample" }],
          },
          "Drawdown",
          "change",
          bands.maxDrawdowns,
          "benchmark",
        ),
        {
          kind: "plot",
          title: "The same trades at other costs",
          unit: "change",
          x: { label: "Cost a side, bps", unit: "count", values: costs.points.map(({ cost }) => cost * BPS) },
          lines: [
            {
              label: "Return a year",
              values: Float64Array.from(costs.points, (point) => point.metrics.annualReturn ?? NaN),
              tone: "out-of-sample",
            },
          ],
          rules: [
            { axis: "x", value: paidBps, label: "Paid" },
            ...(breakEvenBps
              ? [{ axis: "x" as const, value: breakEvenBps, label: "Edge gone", tone: "bad" as const }]
              : []),
          ],
        },
      ];
    };
    const presentation = {
      result: { draws: settings.draws, totalReturn, maxDrawdown, lossChance, breakEvenBps },
      headline: { figure: figure("Drawdown, worst 5%", maxDrawdown.low, "change") },
      findings: [],
      sections: [{ id: "summary", title: "Resampling", view: () => ({ blocks: blocks() }) }],
    };
    return { present: () => presentation };
  },
});
