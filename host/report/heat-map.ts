import type { Cell, HeatMapBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { cellColour, heatRange, outlinePath, textOn } from "#engine/view/heat";
import { MARGIN } from "#engine/view/picture";
import { categoryTicks, labelsFitting } from "#engine/view/ticks";
import { WIDTH } from "./chart.ts";
import { type Content, html, type Markup, px } from "./markup.ts";

const LEFT = MARGIN.left + 14;
const AREA_WIDTH = WIDTH - LEFT - MARGIN.right;

const labelsOf = (values: Cell[]): string[] => values.map((value) => format(value, "number"));

/** Near colours are drawn as one, so that a map of many thousand cells is a few dozen paths. */
function cellShapes(colours: (number[] | null)[], columns: number): Content {
  const paths = new Map<string, string>();
  for (const [cell, colour] of colours.entries()) {
    const fill = colour ? `rgb(${colour.map((part) => Math.round(part / 5) * 5).join()})` : "#f1f2f5";
    paths.set(fill, `${paths.get(fill) ?? ""}M${cell % columns} ${Math.floor(cell / columns)}h1v1h-1z`);
  }
  return Array.from(paths, ([fill, path]) => html`<path fill="${fill}" d="${path}" />`);
}

function legendOf(block: HeatMapBlock): Markup {
  const { measure, passed, outlined, marked, values } = block;
  const range = heatRange(values);
  const [least, most] = [range?.from, range?.to].map((value) => format(value ?? null, measure.unit));
  return html`<ul class="legend">
    <li>${measure.label}: ${passed ? "✓ passes, ✕ fails" : `from ${least} (dark) to ${most} (light)`}</li>
    ${!!outlined?.length && html`<li>□ Plateau</li>`} ${marked !== undefined && html`<li>● Chosen</li>`}
  </ul>`;
}

export function heatMap(block: HeatMapBlock): Markup {
  const { x, y, values, measure, passed, outlined = [], marked } = block;
  const columns = Math.max(1, x.values.length);
  const height = Math.min(320, Math.max(90, 26 * y.values.length));
  const [wide, tall] = [AREA_WIDTH / columns, height / Math.max(1, y.values.length)];
  const across = (cell: number): number => px(((cell % columns) + 0.5) * wide);
  const down = (cell: number): number => px((Math.floor(cell / columns) + 0.5) * tall);
  const range = heatRange(values);
  const colours = Array.from(values, (_, cell) => cellColour(block, cell, range));
  const showsFigures = wide >= (passed ? 60 : 44) && tall >= 13;

  const cellText = (colour: number[] | null, cell: number): Content =>
    colour &&
    html`<text
      class="${textOn(colour) === "#fff" ? "white" : "black"}"
      x="${across(cell)}"
      y="${px(down(cell) + 4)}"
      >${passed && (passed[cell] ? "✓ " : "✕ ")}${showsFigures && format(values[cell], measure.unit)}</text
    >`;
  const outline = (colour: string, width: number): Markup =>
    html`<path
      fill="none"
      stroke="${colour}"
      stroke-width="${width}"
      stroke-linecap="square"
      vector-effect="non-scaling-stroke"
      d="${outlinePath(outlined, columns)}"
    />`;
  const xLabels = labelsOf(x.values);

  return html`${legendOf(block)}
    <svg viewBox="0 0 ${WIDTH} ${height + 42}" role="img" aria-label="${block.title}">
      <g transform="translate(${LEFT} 4)" text-anchor="middle">
        <g transform="scale(${wide} ${tall})" shape-rendering="crispEdges">
          ${cellShapes(colours, columns)}
          ${outlined.length > 0 && [outline("#fff", 4), outline("#1b2029", 2)]}
        </g>
        ${(showsFigures || passed) && colours.map(cellText)}
        ${marked !== undefined && html`<circle cx="${px(across(marked) - (showsFigures ? Math.min(wide / 2 - 5, 32) : 0))}" cy="${down(marked)}" r="4" fill="#1b2029" stroke="#fff" />`}
        ${categoryTicks(xLabels, labelsFitting(xLabels, AREA_WIDTH)).map(({ value, label }) => html`<text x="${across(value)}" y="${height + 15}">${label}</text>`)}
        ${categoryTicks(labelsOf(y.values), height / 14).map(({ value, label }) => html`<text x="-6" y="${px(down(value * columns) + 4)}" text-anchor="end">${label}</text>`)}
        <text x="${AREA_WIDTH / 2}" y="${height + 32}">${x.label}</text>
        <text transform="translate(${12 - LEFT} ${height / 2}) rotate(-90)">${y.label}</text>
      </g>
    </svg>`;
}
