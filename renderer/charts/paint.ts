// What uPlot has no series for. Each paints in device pixels, clipped to the plotting area.
import uPlot from "uplot";
import type { Mark } from "#engine/view/blocks";
import { type Picture, tokensOf } from "#engine/view/picture";
import { ink } from "./colours.ts";

/** Each kind has its own shape as well as a colour. `side` puts it below (1) or above (−1) its price. */
export const MARKS: Record<Mark["kind"], { label: string; token: string; path: string; side: number }> = {
  buy: { label: "Buy", token: "good", path: "M0-5 5 4H-5Z", side: 1 },
  sell: { label: "Sell short", token: "bad", path: "M0 5 5-4H-5Z", side: -1 },
  exit: { label: "Exit", token: "text", path: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", side: 0 },
  stop: { label: "Stop", token: "text", path: "M-3-5 0-2 3-5 5-3 2 0 5 3 3 5 0 2-3 5-5 3-2 0-5-3Z", side: 0 },
  target: { label: "Target", token: "good", path: "M0-5 5 0 0 5-5 0Z", side: 0 },
  "both-touched": {
    label: "Stop and target both touched",
    token: "warning",
    path: "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3Z",
    side: 0,
  },
};

type Painter = (plot: uPlot, picture: Picture) => void;

const xPixel = (plot: uPlot, value: number) => plot.valToPos(value, "x", true);
const yPixel = (plot: uPlot, value: number) => plot.valToPos(value, "y", true);

const shades: Painter = (plot, { shades = [] }) => {
  tokensOf(shades).forEach((token, index) => {
    plot.ctx.fillStyle = ink(token, 0.12);
    for (const { from, to } of shades[index].spans) {
      const left = xPixel(plot, from);
      plot.ctx.fillRect(left, plot.bbox.top, xPixel(plot, to) - left, plot.bbox.height);
    }
  });
};

const candles: Painter = (plot, { x, candles }) => {
  if (!candles) return;
  const { open, high, low, close } = candles;
  const wick = Math.max(1, Math.round(uPlot.pxRatio));
  let spacing = 20 * wick;
  for (let bar = 1; bar < x.length; bar++)
    spacing = Math.min(spacing, xPixel(plot, x[bar]) - xPixel(plot, x[bar - 1]));
  const wing = Math.max(0, Math.floor((spacing * 0.8 - wick) / 2));
  // Candles too thin to have a body are only a range, and in colour they would drown the marks.
  const [rising, falling] = wing > 0 ? [ink("good"), ink("bad")] : Array(2).fill(ink("text-muted"));
  const { ctx } = plot;
  x.forEach((time, bar) => {
    const left = Math.round(xPixel(plot, time));
    const [top, bottom] = [yPixel(plot, high[bar]), yPixel(plot, low[bar])];
    const bodyTop = Math.round(yPixel(plot, Math.max(open[bar], close[bar])));
    const body = Math.max(wick, Math.round(yPixel(plot, Math.min(open[bar], close[bar]))) - bodyTop);
    ctx.fillStyle = close[bar] >= open[bar] ? rising : falling;
    ctx.fillRect(left, top, wick, Math.max(wick, bottom - top));
    if (wing === 0) return;
    ctx.fillRect(left - wing, bodyTop, 2 * wing + wick, body);
    // A rising candle is hollow, so that it differs by more than colour.
    if (close[bar] >= open[bar] && body > 2 * wick)
      ctx.clearRect(left - wing + wick, bodyTop + wick, 2 * wing - wick, body - 2 * wick);
  });
};

const marks: Painter = (plot, { marks = [] }) => {
  const { ctx } = plot;
  // Crowded marks shrink, or they would hide the price.
  const scale = uPlot.pxRatio * Math.min(1.3, Math.max(0.4, 7 / Math.sqrt(marks.length)));
  ctx.strokeStyle = ink("surface");
  ctx.lineWidth = 2;
  for (const [kind, { token, path, side }] of Object.entries(MARKS)) {
    const shape = new Path2D(path);
    ctx.fillStyle = ink(token);
    for (const mark of marks) {
      if (mark.kind !== kind) continue;
      ctx.setTransform(
        scale,
        0,
        0,
        scale,
        xPixel(plot, mark.time),
        yPixel(plot, mark.price) + side * 5 * scale,
      );
      ctx.stroke(shape);
      ctx.fill(shape);
    }
  }
};

const rules: Painter = (plot, { rules = [] }) => {
  const { ctx, bbox } = plot;
  ctx.lineWidth = 1.5 * uPlot.pxRatio;
  rules.forEach(({ axis, value, tone }) => {
    ctx.strokeStyle = ink(tone ?? "text-muted");
    ctx.setLineDash([4 * uPlot.pxRatio, 3 * uPlot.pxRatio]);
    ctx.beginPath();
    ctx.moveTo(axis === "x" ? xPixel(plot, value) : bbox.left, axis === "x" ? bbox.top : yPixel(plot, value));
    if (axis === "x") ctx.lineTo(xPixel(plot, value), bbox.top + bbox.height);
    else ctx.lineTo(bbox.left + bbox.width, yPixel(plot, value));
    ctx.stroke();
  });
};

const clipped =
  (...painters: Painter[]): Painter =>
  (plot, picture) => {
    const { ctx, bbox } = plot;
    for (const paint of painters) {
      ctx.save();
      ctx.beginPath();
      ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
      ctx.clip();
      paint(plot, picture);
      ctx.restore();
    }
  };

export const paintUnderLines = clipped(shades, candles);
export const paintOverLines = clipped(rules, marks);
