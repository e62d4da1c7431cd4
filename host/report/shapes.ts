import type { Band, Line, Mark, TimeChartBlock } from "#engine/view/blocks";
import { type Content, html, type Markup, px } from "./markup.ts";

/** From values to pixels. `step` is about the room that each point has. */
export interface Scales {
  x: (value: number) => number;
  y: (value: number) => number;
  step: number;
}

const MOST_DOTS = 40;

/** The stretches of indexes at which every column has a value. */
function runsOf(...columns: Float64Array[]): number[][] {
  const runs: number[][] = [[]];
  for (const at of columns[0].keys()) {
    if (columns.every((column) => Number.isFinite(column[at]))) runs.at(-1)!.push(at);
    else if (runs.at(-1)!.length) runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

// On a log scale, a value below zero has no place.
const placed = (values: Float64Array, { y }: Scales): Float64Array => values.map(y);

const points = (run: number[], xs: Float64Array, ys: Float64Array, { x }: Scales): string =>
  run.map((at) => `${x(xs[at])} ${ys[at]}`).join(" ");

/** `slot` says which of how many bars this line has at each point. */
export function lineShape(
  xs: Float64Array,
  { values, style = "line" }: Line,
  scales: Scales,
  slot: { index: number; count: number },
): Content {
  const { x, y, step } = scales;
  const ys = placed(values, scales);
  const runs = runsOf(ys);
  if (style === "bars") {
    const width = Math.max(0.5, Math.min(step * 0.8, 70) / slot.count);
    const bar = (at: number): string =>
      `M${px(x(xs[at]) + (slot.index - slot.count / 2) * width)} ${y(0)}V${ys[at]}h${px(width)}V${y(0)}z`;
    return html`<path class="solid" opacity="0.8" d="${runs.flat().map(bar)}" />`;
  }
  const allDotted = style === "points" || (style === "line" && xs.length <= MOST_DOTS);
  const dots = runs
    .flatMap((run) => (allDotted || run.length === 1 ? run : []))
    .map((at) => html`<circle class="solid" cx="${x(xs[at])}" cy="${ys[at]}" r="2.5" />`);
  if (style === "points") return dots;
  const area = (run: number[]): string => `M${x(xs[run[0]])} ${y(0)} ${points(run, xs, ys, scales)}V${y(0)}z`;
  return html`${style === "area" && html`<path class="faint" d="${runs.map(area)}" />`}
    <path
      class="${style === "dashed" ? style : "line"}"
      d="${runs.map((run) => `M${points(run, xs, ys, scales)}`)}"
    />${dots}`;
}

export function bandShape(xs: Float64Array, band: Band, scales: Scales): Markup {
  const [low, high] = [placed(band.low, scales), placed(band.high, scales)];
  const outline = (run: number[]): string =>
    `M${points(run, xs, high, scales)} ${points(run.toReversed(), xs, low, scales)}z`;
  return html`<path class="faint benchmark" d="${runsOf(low, high).map(outline)}" />`;
}

export function candleShapes(
  xs: Float64Array,
  candles: NonNullable<TimeChartBlock["candles"]>,
  scales: Scales,
): Content {
  const { open, high, low, close } = candles;
  const { x, y, step } = scales;
  // Candles too narrow to tell apart read better as a line.
  if (step < 2) return lineShape(xs, { label: "", values: close }, scales, { index: 0, count: 1 });
  const bars = runsOf(open, high, low, close).flat();
  const stroke = (at: number, from: Float64Array, to: Float64Array): string =>
    `M${x(xs[at])} ${y(from[at])}V${y(to[at])}`;
  return [true, false].map((rising) => {
    const some = bars.filter((at) => close[at] >= open[at] === rising);
    return html`<g class="${rising ? "good" : "bad"}" stroke="currentColor">
      <path stroke-width="0.6" d="${some.map((at) => stroke(at, high, low))}" />
      <path
        stroke-width="${px(Math.max(0.8, Math.min(step * 0.7, 12)))}"
        d="${some.map((at) => stroke(at, open, close))}"
      />
    </g>`;
  });
}

const DIAMOND = "m0-4 4 4-4 4-4-4z";

export const MARK_LOOKS: Record<Mark["kind"], { label: string; tone: string; path: string }> = {
  buy: { label: "Buy", tone: "out-of-sample", path: "m0-4 4 8h-8z" },
  sell: { label: "Sell", tone: "holdout", path: "m0 4 4-8h-8z" },
  exit: { label: "Exit", tone: "benchmark", path: "m-3-3h6v6h-6z" },
  stop: { label: "Stop", tone: "bad", path: DIAMOND },
  target: { label: "Target", tone: "good", path: DIAMOND },
  "both-touched": { label: "Stop and target touched", tone: "warning", path: DIAMOND },
};

export const markShape = (kind: Mark["kind"], x: number, y: number): Markup =>
  html`<path
    class="solid ${MARK_LOOKS[kind].tone}"
    stroke="#fff"
    stroke-width="0.5"
    d="M${x} ${y}${MARK_LOOKS[kind].path}"
  />`;
