// What stands under a walk-forward's verdict.
import { median } from "#engine/statistics/summary";
import type { Fit } from "#engine/validation/backtest";
import { type Judged, survivalGrade } from "#engine/validation/verdict";
import type { FiguresBlock, TableBlock } from "#engine/view/blocks";
import { format, formatParams } from "#engine/view/format";
import { type Ranked, winnerChanges } from "../validation/walk.ts";
import { figure, METRIC_COLUMNS, metricCells, metricsBlock } from "./pieces.ts";

export function survivalBlock(ranked: Ranked): FiguresBlock {
  const { inSample, survival, efficiency, probabilisticSharpe } = ranked.judged;
  const fitted = inSample.sharpe ?? 0;
  const earned = Math.max(0, ranked.judged.metrics.sharpe ?? 0);
  const range = `${format(0.3 * fitted, "ratio")} to ${format(0.7 * fitted, "ratio")}`;
  const rank = median(ranked.ranks.filter((one) => one !== null));
  return {
    kind: "figures",
    title: `What survived${survival === null ? "" : `: ${survivalGrade(survival)}`}`,
    note:
      survival === null
        ? "The winners had no positive Sharpe ratio even in-sample, so there was nothing to survive."
        : `Live trading commonly keeps 30 to 70% of the in-sample Sharpe ratio, here ${range}. Plan for no more than ${format(Math.min(0.7 * fitted, earned), "ratio")}.`,
    figures: [
      {
        ...figure(
          "Sharpe, in-sample",
          inSample.sharpe,
          "ratio",
          "The mean of the winners' Sharpe ratios on their train windows.",
        ),
        tone: "in-sample",
      },
      figure(
        "Sharpe that survives",
        survival,
        "share",
        "Out-of-sample ÷ in-sample. From 80% is robust, from 50% some overfit, less is serious, and none is pure overfit.",
      ),
      figure(
        "Chance it is above 0",
        probabilisticSharpe,
        "share",
        "The probabilistic Sharpe ratio of the stitched record, with nothing taken off for other trials.",
      ),
      figure("Efficiency", efficiency, "share", "The same share, of the yearly return."),
      figure(
        "Winner changed",
        `${winnerChanges(ranked)} of ${ranked.folds.length - 1}`,
        "text",
        "How often a fold's winner differed from the one before.",
      ),
      figure(
        "Winner's rank after",
        `${format(rank, "number")} of ${format(ranked.search.candidates.count, "count")}`,
        "text",
        "Where the winner came among all candidates on its test window, in the median fold. 1 is best.",
      ),
    ],
  };
}

export function yardsticks(judged: Judged, hindsight: Fit | null): TableBlock {
  const rows = [
    { cells: ["Walk-forward, out-of-sample", ...metricCells(judged.metrics)] },
    { cells: ["Buy and hold", ...metricCells(judged.benchmark.metrics)] },
    ...(hindsight
      ? [
          {
            cells: [
              `Hindsight, not tradable: ${formatParams(hindsight.params)}`,
              ...metricCells(hindsight.metrics),
            ],
          },
        ]
      : []),
  ];
  const note =
    "The hindsight winner is the best candidate on these very bars. Nobody could have known it in advance.";
  return {
    kind: "table",
    id: "yardsticks",
    title: "Over the same bars",
    note,
    columns: [{ label: "Record", unit: "text" }, ...METRIC_COLUMNS],
    rows,
  };
}

export const satisfactionBlock = ({ params, metrics }: Fit) =>
  metricsBlock(
    `Median config, in-sample: ${formatParams(params)}`,
    metrics,
    "in-sample",
    "The satisfaction test: the median of the folds' winners, run from the first train bar to the anchor. The folds chose it, so this is no evidence. It is what a Forward-Test freezes.",
  );
