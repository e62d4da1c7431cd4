// The tabs that any traded record has, be it one config's own run or the stitched folds.
import { symbolsOf } from "#engine/market/derive";
import { calendarOf } from "#engine/market/frame";
import { valuesOver } from "#engine/market/spans";
import type { Span } from "#engine/market/time";
import type { FactorModel, RegimeModel } from "#engine/plan/model";
import type { Schedule } from "#engine/plan/schedule";
import type { Compute } from "#engine/tasks";
import type { Dealings, Track } from "#engine/validation/backtest";
import type { Block, Section, SectionView, TimeChartBlock } from "#engine/view/blocks";
import { workOfJournal, workOfRuns } from "../work.ts";
import { candlesOf, equityCharts, timeSpan } from "./curves.ts";
import { returnTables } from "./months.ts";
import { choose, figure, METRIC_COLUMNS, metricCells } from "./pieces.ts";
import { holdingsBlocks, marksOf, tradesTable, tradingBlock } from "./trades.ts";

export interface Traded extends Track {
  schedule: Schedule;
  spans: Span[];
  tone: "in-sample" | "out-of-sample";
}

export const timesOf = ({ schedule, spans, returns }: Traded): Float64Array =>
  valuesOver(calendarOf(schedule.model.market), spans).subarray(0, returns.length);

async function tradesView(
  { schedule, tone }: Traded,
  dealt: Dealings,
  chosen: Record<string, string>,
  compute: Compute,
): Promise<SectionView> {
  const { model, stints } = schedule;
  const { index, choices } = choose(chosen, "symbol", "Symbol", symbolsOf(model.market));
  const series = model.market.series[index];
  const indicators =
    model.kind === "strategy" && (model.legs?.[0] ?? series.name) === series.name
      ? await compute.run(
          "indicatorLines",
          { model, stints, symbol: series.name },
          { work: 25 * stints.length * series.time.length },
        )
      : [];
  const linesOf = (overlay: boolean) =>
    indicators.filter((line) => line.overlay === overlay).map(({ label, values }) => ({ label, values }));
  const price = candlesOf(series);
  const marks = marksOf(dealt.trades, model, index);
  const blocks: Block[] = [
    tradingBlock(dealt.trading),
    {
      kind: "time-chart",
      title: series.name,
      unit: "number",
      log: true,
      ...price,
      lines: [...price.lines, ...linesOf(true)],
      marks,
    },
    ...linesOf(false).map((line): TimeChartBlock => ({
      kind: "time-chart",
      title: line.label,
      unit: "number",
      short: true,
      time: series.time,
      lines: [line],
    })),
    tradesTable(dealt.trades, model, `Trades, ${tone}`),
  ];
  return { choices, blocks };
}

async function factorView(
  { schedule, spans, tone }: Traded,
  model: FactorModel,
  { trading }: Dealings,
  compute: Compute,
): Promise<SectionView> {
  const { stints } = schedule;
  const skill = await compute.run(
    "factorSkill",
    { model, stints, spans },
    { work: workOfRuns(model, 4 * stints.length) },
  );
  const figures = [
    figure(
      "Information coefficient",
      skill.mean,
      "number",
      "The mean rank correlation between the score and the return up to the next rebalance.",
    ),
    figure(
      "t-statistic",
      skill.tStatistic,
      "ratio",
      "That mean ÷ its standard error. From about 2, chance is an unlikely cause.",
    ),
    figure("Rebalances", skill.coefficients.length, "count"),
    figure("Turnover a year", trading.turnover, "multiple", "How many times the equity is traded in a year."),
  ];
  figures[0].value = skill.mean === null ? null : Number(skill.mean.toFixed(4));
  const quantiles = skill.quantiles.map((_, group) =>
    group === 0 ? "Lowest" : group === skill.quantiles.length - 1 ? "Highest" : String(group + 1),
  );
  return {
    blocks: [
      { kind: "figures", title: `The score's skill, ${tone}`, tone, figures },
      {
        kind: "plot",
        title: "Return by quantile of the score",
        note: "The mean return from one rebalance to the next, before costs. A real factor rises from left to right.",
        unit: "change",
        x: { label: "Score", unit: "text", values: quantiles },
        lines: [{ label: "Mean return", values: Float64Array.from(skill.quantiles), style: "bars", tone }],
      },
      {
        kind: "time-chart",
        title: "Information coefficient of each rebalance",
        unit: "ratio",
        time: Float64Array.from(skill.coefficients, ({ time }) => time),
        lines: [
          {
            label: "Rank correlation",
            values: Float64Array.from(skill.coefficients, ({ value }) => value),
            style: "bars",
            tone,
          },
        ],
      },
    ],
  };
}

async function regimesView(traded: Traded, model: RegimeModel, compute: Compute): Promise<SectionView> {
  const { schedule, spans, returns, tone } = traded;
  const regimes = await compute.run(
    "regimeResults",
    { model, schedule, spans },
    { work: workOfRuns(model, 2 * schedule.stints.length) },
  );
  const shades = regimes.map(({ name, spans: own }) => ({
    label: name,
    spans: own.map((span) => timeSpan(calendarOf(model.market), span, model.market.barLength)),
  }));
  return {
    blocks: [
      equityCharts("Equity by regime", timesOf(traded), [{ label: `Equity, ${tone}`, returns, tone }], {
        shades,
      })[0],
      {
        kind: "table",
        id: "regimes",
        title: "Results in each regime",
        note: "Each row takes only that regime's bars, end to end.",
        columns: [
          { label: "Regime", unit: "text" },
          { label: "Share of bars", unit: "share" },
          ...METRIC_COLUMNS,
        ],
        rows: regimes.map(({ name, metrics }) => ({
          cells: [name, metrics.bars / returns.length, ...metricCells(metrics)],
        })),
      },
    ],
  };
}

export function recordSections(traded: Traded, compute: Compute): Section[] {
  const { schedule, spans, returns } = traded;
  const { model } = schedule;
  let journal: Promise<Dealings> | undefined;
  const dealt = () =>
    (journal ??= compute.run("dealings", { schedule, spans }, { work: workOfJournal(model) }));
  const sections: Section[] = [
    {
      id: "trades",
      title: "Trades",
      view: async (chosen) => tradesView(traded, await dealt(), chosen, compute),
    },
    { id: "months", title: "Months", view: () => ({ blocks: returnTables(timesOf(traded), returns) }) },
  ];
  if (model.market.series.length > 1) {
    sections.push({
      id: "holdings",
      title: "Holdings",
      view: async () => ({ blocks: holdingsBlocks(await dealt(), model.market) }),
    });
  }
  if (model.kind === "factor")
    sections.push({
      id: "factor",
      title: "Factor",
      view: async () => factorView(traded, model, await dealt(), compute),
    });
  if (model.kind === "regime")
    sections.push({ id: "regimes", title: "Regimes", view: () => regimesView(traded, model, compute) });
  return sections;
}
