// Small parts that many nodes' results are made of.
import type { Metrics } from "#engine/book/metrics";
import type { Deflation } from "#engine/validation/deflation";
import type {
  Cell,
  Choice,
  Column,
  Figure,
  FiguresBlock,
  PlotBlock,
  TextBlock,
  Tone,
  Unit,
} from "#engine/view/blocks";
import { format } from "#engine/view/format";

export const figure = (label: string, value: Cell, unit: Unit, help?: string): Figure => ({
  label,
  value,
  unit,
  help,
});

export const text = (words: string, tone?: Tone): TextBlock => ({ kind: "text", text: words, tone });

/** A drop-down, shown only where there is something to choose. */
export function choose(chosen: Record<string, string>, id: string, label: string, options: string[]) {
  const index = Math.max(0, options.indexOf(chosen[id]));
  const choices: Choice[] = options.length > 1 ? [{ id, label, options, value: options[index] }] : [];
  return { index, choices };
}

const METRICS = {
  sharpe: {
    label: "Sharpe",
    unit: "ratio",
    help: "The mean return ÷ its standard deviation, scaled to a year.",
  },
  totalReturn: { label: "Return", unit: "change", help: "The whole gain or loss, after costs." },
  annualReturn: { label: "A year", unit: "change", help: "The yearly rate that compounds to the return." },
  maxDrawdown: { label: "Drawdown", unit: "change", help: "The deepest fall from a peak." },
  sortino: {
    label: "Sortino",
    unit: "ratio",
    help: "Like the Sharpe ratio, with only losses counted as risk.",
  },
  trades: { label: "Trades", unit: "count", help: "Positions opened. A reversal opens one." },
} satisfies Partial<Record<keyof Metrics, Column>>;

const METRIC_NAMES = Object.keys(METRICS) as (keyof typeof METRICS)[];

export const METRIC_COLUMNS: Column[] = Object.values(METRICS);

export const metricCells = (metrics: Metrics): Cell[] => METRIC_NAMES.map((name) => metrics[name]);

export function metricsBlock(title: string, metrics: Metrics, tone?: Tone, note?: string): FiguresBlock {
  const figures = METRIC_NAMES.map((name) => ({
    ...METRICS[name],
    value: metrics[name],
    help: metrics.reasons?.[name] ?? METRICS[name].help,
  }));
  return { kind: "figures", title, note, tone, figures };
}

export const sharpeFigure = (metrics: Metrics, tone: "in-sample" | "out-of-sample" | "holdout"): Figure => ({
  ...METRICS.sharpe,
  label: `Sharpe, ${tone}`,
  value: metrics.sharpe,
  tone,
});

export function luckBlock(subject: string, deflation: Deflation, trials: number): FiguresBlock {
  const { probabilisticSharpe, deflatedSharpe, luckSharpe, yearsNeeded } = deflation;
  return {
    kind: "figures",
    title: `Luck: ${subject}`,
    note: `Taken alone it looks ${format(probabilisticSharpe, "share")} significant. After the ledger's trials on this market, ${format(trials, "count")} in all, it is ${format(deflatedSharpe, "share")}. Believe it from 95%.`,
    figures: [
      figure(
        "Probabilistic Sharpe",
        probabilisticSharpe,
        "share",
        "The chance that its true Sharpe ratio is above 0, had it been the only one tried.",
      ),
      figure(
        "Deflated Sharpe",
        deflatedSharpe,
        "share",
        "The chance that its true Sharpe ratio is above what luck gives the best of all trials.",
      ),
      figure(
        "Luck Sharpe",
        luckSharpe,
        "ratio",
        "The Sharpe ratio to expect of the best of this many trials if none had an edge.",
      ),
      figure(
        "Trials",
        trials,
        "count",
        "Every model and set of parameters scored on this market, in any circuit, kept or dropped.",
      ),
      figure(
        "Years for 95%",
        yearsNeeded,
        "count",
        "The years of such returns that would beat luck with 95% confidence. None will do for a Sharpe ratio of 0 or less.",
      ),
    ],
  };
}

const MOST_BINS = 30;

export function histogram(
  plot: Pick<PlotBlock, "title" | "note" | "rules">,
  label: string,
  unit: Unit,
  values: ArrayLike<number>,
  tone?: Tone,
): PlotBlock {
  const sorted = Float64Array.from(values).filter(Number.isFinite).sort();
  // More bins than distinct values would leave a comb of empty ones.
  const bins = Math.max(2, Math.min(MOST_BINS, new Set(sorted).size >> 1));
  const marked = (plot.rules ?? []).map(({ value }) => value);
  const low = Math.min(sorted[0] ?? 0, ...marked);
  const width = (Math.max(sorted.at(-1) ?? 0, ...marked) - low) / bins || 1 / bins;
  const shares = new Float64Array(bins);
  for (const value of sorted)
    shares[Math.min(bins - 1, Math.floor((value - low) / width))] += 1 / sorted.length;
  const centres = Array.from(shares, (_, bin) => low + (bin + 0.5) * width);
  return {
    kind: "plot",
    ...plot,
    unit: "share",
    x: { label, unit, values: centres },
    lines: [{ label: "Share", values: shares, style: "bars", tone }],
  };
}
