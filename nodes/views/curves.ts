import type { Series } from "#engine/market/series";
import type { Span } from "#engine/market/time";
import type { Line, TimeChartBlock, Tone } from "#engine/view/blocks";

const SPARKLINE_POINTS = 60;

export function equityOf(returns: Float64Array): Float64Array {
  const equity = new Float64Array(returns.length);
  for (let bar = 0, value = 1; bar < returns.length; bar++) equity[bar] = value *= 1 + returns[bar];
  return equity;
}

function drawdownOf(equity: Float64Array): Float64Array {
  const drawdown = new Float64Array(equity.length);
  for (let bar = 0, peak = 1; bar < equity.length; bar++)
    drawdown[bar] = equity[bar] / (peak = Math.max(peak, equity[bar])) - 1;
  return drawdown;
}

export function sparklineOf(values: Float64Array): number[] {
  const length = Math.min(SPARKLINE_POINTS, values.length);
  return Array.from(
    { length },
    (_, point) => values[Math.round((point * (values.length - 1)) / Math.max(1, length - 1))],
  );
}

/** Bars as times. The end of the last bar is taken as one usual bar on. */
export function timeSpan(time: Float64Array, { from, to }: Span, barLength: number): Span {
  return { from: time[from], to: to < time.length ? time[to] : time[time.length - 1] + barLength };
}

export function candlesOf({
  time,
  open,
  high,
  low,
  close,
}: Series): Pick<TimeChartBlock, "time" | "lines" | "candles"> {
  if (open && high && low) return { time, lines: [], candles: { open, high, low, close } };
  return { time, lines: [{ label: "Close", values: close, tone: "benchmark" }] };
}

export interface Curve {
  label: string;
  returns: Float64Array;
  tone?: Tone;
  style?: Line["style"];
}

/** The growth of 1 and the drawdown under it. The first curve is the subject, and the rest are its yardsticks. */
export function equityCharts(
  title: string,
  time: Float64Array,
  curves: Curve[],
  more: Partial<TimeChartBlock> = {},
): TimeChartBlock[] {
  const lines = curves.map(({ returns, ...line }) => ({
    ...line,
    values: equityOf(returns.subarray(0, time.length)),
  }));
  const falls = lines
    .filter(({ style }) => style !== "dashed")
    .map((line, index): Line => ({
      ...line,
      values: drawdownOf(line.values),
      style: index === 0 ? "area" : "line",
    }));
  const log = lines.every(({ values }) => values[values.length - 1] > 0);
  return [
    { kind: "time-chart", title, unit: "multiple", log, time, lines, ...more },
    { kind: "time-chart", title: "Drawdown", unit: "change", short: true, time, lines: falls },
  ];
}

export const heldCurve = (returns: Float64Array): Curve => ({
  label: "Buy and hold",
  returns,
  tone: "benchmark",
});
