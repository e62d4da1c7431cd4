import type { Params } from "#engine/formula/syntax";
import { calendarOf } from "#engine/market/frame";
import { searchedNames } from "#engine/search/candidates";
import type { Compute } from "#engine/tasks";
import { stitchedSpans } from "#engine/validation/folds";
import type { Block, Column, Line, PlotBlock, TableBlock, TimeChartBlock } from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";
import { foldSpansOf, type Ranked, type Walked } from "../validation/walk.ts";
import { workOfRuns } from "../work.ts";
import { equityCharts, equityOf, heldCurve } from "./curves.ts";
import { metricsBlock } from "./pieces.ts";
import { timesOf, type Traded } from "./record.ts";

export function tradedOf({ search, folds, judged }: Pick<Walked, "search" | "folds" | "judged">): Traded {
  const schedule = { model: search.model, stints: judged.stints, start: folds[0].test.from };
  return {
    schedule,
    spans: stitchedSpans(folds),
    returns: judged.returns,
    metrics: judged.metrics,
    tone: "out-of-sample",
  };
}

/** What each test window would have earned at its winner's in-sample rate. */
function fittedPace({ search, folds, judged }: Walked): Float64Array {
  const pace = new Float64Array(judged.benchmark.returns.length);
  let at = 0;
  folds.forEach(({ test }, fold) => {
    const rate =
      (1 + (judged.folds[fold].inSample?.annualReturn ?? 0)) ** (1 / search.model.market.barsPerYear) - 1;
    pace.fill(rate, at, (at += test.to - test.from));
  });
  return pace;
}

export function stitchedBlocks(walked: Walked, title: string): Block[] {
  const { judged } = walked;
  const curves = [
    { label: "Out-of-sample", returns: judged.returns, tone: "out-of-sample" as const },
    {
      label: "In-sample fits",
      returns: fittedPace(walked),
      tone: "in-sample" as const,
      style: "dashed" as const,
    },
    heldCurve(judged.benchmark.returns),
  ];
  const note = "The dashed line grows at the rate that each fold's winner showed on its train window.";
  return [
    metricsBlock(title, judged.metrics, "out-of-sample"),
    ...equityCharts("Growth of 1", timesOf(tradedOf(walked)), curves, { note }),
  ];
}

export function foldsTable(ranked: Ranked): TableBlock {
  const { search, folds, winners, ranks, judged } = ranked;
  const time = calendarOf(search.model.market);
  const names = searchedNames(search.candidates.space);
  const spans = foldSpansOf(ranked);
  return {
    kind: "table",
    id: "folds",
    title: "Folds",
    columns: [
      { label: "Fold", unit: "count" },
      { label: "Train from", unit: "time" },
      { label: "Test from", unit: "time" },
      { label: "Test to", unit: "time" },
      ...names.map((label): Column => ({ label, unit: "number" })),
      { label: "Train Sharpe", unit: "ratio", tone: "in-sample" },
      { label: "Test Sharpe", unit: "ratio", tone: "out-of-sample" },
      { label: "Test return", unit: "change", tone: "out-of-sample", shaded: true },
      { label: "Drawdown", unit: "change", tone: "out-of-sample" },
      { label: "Trades", unit: "count" },
      {
        label: "Rank",
        unit: "count",
        help: `Where the winner came among the ${plural(search.candidates.count, "candidate")} on the test window.`,
      },
    ],
    rows: folds.map(({ train, test }, fold) => {
      const { inSample, outOfSample } = judged.folds[fold];
      const dates = [time[train[0].from], time[test.from], time[test.to - 1]];
      const tested = [
        outOfSample.sharpe,
        outOfSample.totalReturn,
        outOfSample.maxDrawdown,
        outOfSample.trades,
      ];
      const params = names.map((name) => winners[fold]?.[name] ?? "cash");
      return {
        cells: [fold + 1, ...dates, ...params, inSample?.sharpe ?? null, ...tested, ranks[fold]],
        span: spans[fold].test,
      };
    }),
  };
}

const foldAxis = ({ folds }: Walked): PlotBlock["x"] => ({
  label: "Fold",
  unit: "text",
  values: folds.map((_, fold) => String(fold + 1)),
});

export function sharpesPlot(walked: Walked): PlotBlock {
  const bars = (label: string, part: "inSample" | "outOfSample", tone: Line["tone"]): Line => ({
    label,
    tone,
    style: "bars",
    values: Float64Array.from(walked.judged.folds, (fold) => fold[part]?.sharpe ?? NaN),
  });
  const lines = [bars("Train", "inSample", "in-sample"), bars("Test", "outOfSample", "out-of-sample")];
  return { kind: "plot", title: "Sharpe ratio by fold", unit: "ratio", x: foldAxis(walked), lines };
}

export function parameterPlots(walked: Walked, middle: Params): PlotBlock[] {
  return searchedNames(walked.search.candidates.space).flatMap((name): PlotBlock[] => {
    const value = middle[name];
    if (typeof value !== "number") return [];
    const values = Float64Array.from(walked.winners, (winner) => Number(winner?.[name]));
    const rules = [{ axis: "y" as const, value, label: `Median ${format(value, "number")}` }];
    return [
      {
        kind: "plot",
        title: `${name} by fold`,
        unit: "number",
        x: foldAxis(walked),
        lines: [{ label: name, values, style: "points", tone: "in-sample" }],
        rules,
      },
    ];
  });
}

/** Each winner's curve on its train window, drawn so that it ends where its test takes over. */
export async function fitsChart(walked: Walked, compute: Compute): Promise<TimeChartBlock> {
  const { search, folds, winners, judged } = walked;
  const { model } = search;
  const time = calendarOf(model.market);
  const blank = () => new Float64Array(time.length).fill(NaN);
  const equity = equityOf(judged.returns);
  const tested = blank();
  const lines: Line[] = [];
  let at = 0;
  for (const [fold, { train, test }] of folds.entries()) {
    const params = winners[fold];
    if (params) {
      const fit = equityOf(
        (await compute.run("fit", { model, params, spans: train }, { work: workOfRuns(model) })).returns,
      );
      const values = blank();
      const scale = (at === 0 ? 1 : equity[at - 1]) / fit[fit.length - 1];
      values.set(
        fit.map((value) => value * scale),
        train[0].from,
      );
      lines.push({ label: `Fit ${fold + 1}`, values, tone: "in-sample" });
    }
    tested.set(equity.subarray(at, (at += test.to - test.from)), test.from);
  }
  return {
    kind: "time-chart",
    title: "Each fit, and what came after it",
    unit: "multiple",
    log: !judged.metrics.ruined,
    time,
    lines: [...lines, { label: "Out-of-sample", values: tested, tone: "out-of-sample" }],
  };
}
