import uPlot from "uplot";
import type { Line } from "#engine/view/blocks";
import { MARGIN, type Picture, tokensOf, valueRange } from "#engine/view/picture";
import { type Tick, valueTicks } from "#engine/view/ticks";
import { ink } from "./colours.ts";
import { paintOverLines, paintUnderLines } from "./paint.ts";

const LOGARITHMIC = 3;
const LINEAR = 1;

/** While this stays the same, a chart can take a new picture without being built again. */
export const shapeOf = ({ lines, band, candles, log, dotted }: Picture): string =>
  JSON.stringify([lines.map(({ style, tone }) => [style, tone]), !band, !candles, log, dotted]);

const withGaps = (values: Float64Array) =>
  Array.from(values, (value) => (Number.isFinite(value) ? value : null));

/** The line that matters most: the first that was not fitted, else the first. Among equals or over candles, none. */
function leadOf({ lines, candles }: Picture): Line | undefined {
  if (candles || (lines.length > 1 && !lines.some(({ tone }) => tone))) return undefined;
  return lines.find(({ tone }) => tone === "holdout" || tone === "out-of-sample") ?? lines[0];
}

/** uPlot paints its series in order, so the lead comes last, on top of the others. */
function paintOrder(picture: Picture): Line[] {
  const lead = leadOf(picture);
  return picture.lines.toSorted((a, b) => Number(a === lead) - Number(b === lead));
}

export function dataOf(picture: Picture): uPlot.AlignedData {
  const { x, band } = picture;
  const columns = [...(band ? [band.high, band.low] : []), ...paintOrder(picture).map((line) => line.values)];
  return [x, ...columns.map(withGaps)];
}

/** Bars of several lines stand side by side. */
function barPaths(place: number, count: number): uPlot.Series.PathBuilder {
  return (plot, series, first, last) => {
    const [x, values] = [plot.data[0], plot.data[series]];
    const pixel = (index: number) => plot.valToPos(x[index], "x", true);
    let spacing = 64 * count * uPlot.pxRatio;
    for (let index = first; index < last; index++)
      spacing = Math.min(spacing, pixel(index + 1) - pixel(index));
    const width = Math.max(1, (spacing * 0.84) / count);
    const base = plot.valToPos(0, "y", true);
    const fill = new Path2D();
    for (let index = first; index <= last; index++) {
      const value = values[index];
      if (typeof value !== "number") continue;
      const left = pixel(index) + (place - count / 2) * width;
      fill.rect(left, base, width, plot.valToPos(value, "y", true) - base);
    }
    return { fill };
  };
}

function seriesOf(line: Line, token: string, picture: Picture): uPlot.Series {
  const { lines, dotted = false } = picture;
  const stroke = () => ink(token);
  const dots = { show: dotted, size: 6, stroke, fill: stroke };
  const bars = lines.filter(({ style }) => style === "bars");
  switch (line.style) {
    case "bars":
      return {
        width: 0,
        fill: () => ink(token, 0.85),
        paths: barPaths(bars.indexOf(line), bars.length),
        points: { show: false },
      };
    case "points":
      return { stroke, paths: () => null, points: { ...dots, show: true } };
    case "area":
      return { stroke, width: 1, fill: () => ink(token, 0.2), points: { show: false } };
    case "dashed":
      return { stroke, width: 1.25, dash: [5 * uPlot.pxRatio, 4 * uPlot.pxRatio], points: { show: false } };
    default:
      return { stroke, width: line === leadOf(picture) ? 1.6 : 1.1, points: dots };
  }
}

function axis(size: number, ticks: (plot: uPlot) => Tick[]): uPlot.Axis {
  return {
    size,
    gap: 6,
    space: 1,
    font: `11px ${getComputedStyle(document.body).fontFamily}`,
    stroke: () => ink("text-muted"),
    grid: { stroke: () => ink("border", 0.55), width: 1 },
    ticks: { show: false },
    splits: (plot) => ticks(plot).map((tick) => tick.value),
    filter: (_, splits) => splits,
    values: (plot) => ticks(plot).map((tick) => tick.label),
  };
}

/** Options for pictures of one shape. Whatever else may change is read from `latest` at each draw. */
export function plotOptions(latest: () => Picture): Omit<uPlot.Options, "width" | "height"> {
  const picture = latest();
  const { lines, band, log } = picture;
  const tokens = tokensOf(lines);
  const edge: uPlot.Series = { stroke: () => ink("text-muted", 0.35), width: 1, points: { show: false } };
  return {
    legend: { show: false },
    cursor: { show: false },
    padding: [MARGIN.top, MARGIN.right, 0, 0],
    scales: {
      x: { time: false, range: () => [latest().xRange.from, latest().xRange.to] },
      y: {
        distr: log ? LOGARITHMIC : LINEAR,
        range() {
          const { from, to } = valueRange(latest());
          return [from, to];
        },
      },
    },
    axes: [
      axis(MARGIN.bottom, (plot) => latest().xTicks(plot.width - MARGIN.left - MARGIN.right)),
      axis(MARGIN.left, ({ scales: { y }, height }) =>
        valueTicks({ from: y.min ?? 0, to: y.max ?? 1 }, Math.max(3, height / 34), latest().unit, log),
      ),
    ],
    series: [
      {},
      ...(band ? [{ ...edge }, { ...edge }] : []),
      ...paintOrder(picture).map((line) => seriesOf(line, tokens[lines.indexOf(line)], picture)),
    ],
    bands: band ? [{ series: [1, 2], fill: () => ink("text-muted", 0.16) }] : [],
    hooks: {
      drawAxes: [(plot) => paintUnderLines(plot, latest())],
      draw: [(plot) => paintOverLines(plot, latest())],
    },
  };
}
