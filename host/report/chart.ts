import type { Line, Mark, PlotBlock, TimeChartBlock } from "#engine/view/blocks";
import { fractionOf, MARGIN, type Picture, tokensOf, valueRange, xAxisOf } from "#engine/view/picture";
import { timeTicks, valueTicks } from "#engine/view/ticks";
import { type Content, html, type Markup, px } from "./markup.ts";
import { bandShape, candleShapes, lineShape, MARK_LOOKS, markShape, type Scales } from "./shapes.ts";

export const WIDTH = 800;
const [LEFT, RIGHT] = [MARGIN.left, WIDTH - MARGIN.right];

const SWATCHES = {
  line: html`<path class="line" d="M0 5h16" />`,
  dashed: html`<path class="dashed" d="M0 5h16" />`,
  area: html`<path class="faint" d="M0 0h16v10H0z" />`,
  bars: html`<path class="solid" d="M3 0h10v10H3z" />`,
  points: html`<circle class="solid" cx="8" cy="5" r="3" />`,
};

const key = (label: string, token: string, swatch: Markup): Markup =>
  html`<li><svg class="${token}" width="16" height="10" aria-hidden="true">${swatch}</svg>${label}</li>`;

function legendOf({ lines, band, shades = [], marks = [] }: Picture): Markup {
  const [lineTokens, shadeTokens] = [tokensOf(lines), tokensOf(shades)];
  const markKey = (kind: Mark["kind"]): Markup => key(MARK_LOOKS[kind].label, "", markShape(kind, 8, 5));
  return html`<ul class="legend">
    ${lines.map(({ label, style = "line" }, at) => key(label, lineTokens[at], SWATCHES[style]))}
    ${band && key(band.label, "benchmark", SWATCHES.area)}
    ${shades.map(({ label }, at) => key(label, shadeTokens[at], SWATCHES.area))}
    ${[...new Set(marks.map(({ kind }) => kind))].map(markKey)}
  </ul>`;
}

function ruleShapes({ rules = [] }: Picture, { x, y }: Scales, bottom: number): Content {
  return rules
    .filter(({ value }) => Number.isFinite(value))
    .map(({ axis, value, label, tone = "benchmark" }, at) => {
      const path = axis === "y" ? `M${LEFT} ${y(value)}H${RIGHT}` : `M${x(value)} ${MARGIN.top}V${bottom}`;
      const [across, down] = axis === "y" ? [RIGHT, y(value) - 4] : [x(value), MARGIN.top + 12 + 13 * at];
      const side = across > WIDTH / 2 ? -1 : 1;
      return html`<path class="dashed ${tone}" d="${path}" />
        <text x="${px(across + 4 * side)}" y="${px(down)}" text-anchor="${side < 0 ? "end" : "start"}"
          >${label}</text
        >`;
    });
}

function draw(picture: Picture, title: string, height: number, xLabel?: string): Markup {
  const { xRange, lines, band, candles, marks = [], shades = [], unit, log = false } = picture;
  const bottom = height - MARGIN.bottom;
  const range = valueRange(picture);
  const scaled = log ? Math.log : Number;
  const scaledRange = { from: scaled(range.from), to: scaled(range.to) };
  const within = (fraction: number): number => Math.max(0, Math.min(1, fraction));
  const scales: Scales = {
    x: (value) => px(LEFT + within(fractionOf(xRange, value)) * (RIGHT - LEFT)),
    y: (value) => px(bottom - within(fractionOf(scaledRange, scaled(value))) * (bottom - MARGIN.top)),
    step: (RIGHT - LEFT) / (picture.x.length + 1),
  };
  const { x, y } = scales;
  const [lineTokens, shadeTokens] = [tokensOf(lines), tokensOf(shades)];
  const barLines = lines.filter(({ style }) => style === "bars");
  const slotOf = (line: Line) => ({ index: barLines.indexOf(line), count: barLines.length });
  const shadePath = ({ from, to }: { from: number; to: number }): string =>
    `M${x(from)} ${MARGIN.top}H${x(to)}V${bottom}H${x(from)}z`;

  return html`${legendOf(picture)}
    <svg viewBox="0 0 ${WIDTH} ${height + (xLabel ? 14 : 0)}" role="img" aria-label="${title}">
      ${shades.map(({ spans }, at) => html`<path class="faint ${shadeTokens[at]}" d="${spans.map(shadePath)}" />`)}
      ${valueTicks(range, height / 40, unit, log).map(({ value, label }) => html`<path class="grid" d="M${LEFT} ${y(value)}H${RIGHT}" /><text x="${LEFT - 6}" y="${px(y(value) + 4)}" text-anchor="end">${label}</text>`)}
      ${picture.xTicks(RIGHT - LEFT).map(({ value, label }) => html`<path class="grid" d="M${x(value)} ${MARGIN.top}V${bottom}" /><text x="${x(value)}" y="${bottom + 15}" text-anchor="middle">${label}</text>`)}
      ${band && bandShape(picture.x, band, scales)} ${candles && candleShapes(picture.x, candles, scales)}
      ${lines.map((line, at) => html`<g class="${lineTokens[at]}">${lineShape(picture.x, line, scales, slotOf(line))}</g>`)}
      ${marks.map(({ kind, time, price }) => markShape(kind, x(time), y(price)))}
      ${ruleShapes(picture, scales, bottom)}
      ${xLabel && html`<text x="${(LEFT + RIGHT) / 2}" y="${height + 10}" text-anchor="middle">${xLabel}</text>`}
    </svg>`;
}

const NOTHING = html`<p class="note">There is nothing to draw.</p>`;

export function timeChart(block: TimeChartBlock): Markup {
  const { time, title, short } = block;
  if (time.length === 0) return NOTHING;
  const xRange = { from: time[0], to: Math.max(time[time.length - 1], time[0] + 60_000) };
  return draw(
    { ...block, x: time, xRange, xTicks: (pixels) => timeTicks(xRange, pixels / 80) },
    title,
    short ? 130 : 260,
  );
}

export const plot = (block: PlotBlock): Markup =>
  block.x.values.length ? draw({ ...block, ...xAxisOf(block) }, block.title, 180, block.x.label) : NOTHING;
