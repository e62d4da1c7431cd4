import { memo } from "react";
import type { Span } from "#engine/market/time";
import type { Cell, HeatMapBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { cellColour, outlinePath, textOn } from "#engine/view/heat";
import { categoryTicks, labelsFitting } from "#engine/view/ticks";

interface Props {
  block: HeatMapBlock;
  range: Span | null;
  width: number;
  height: number;
}

const labelsOf = (values: Cell[]) => values.map((value) => format(value, "number"));

const gridPath = (columns: number, rows: number): string =>
  [
    ...Array.from({ length: columns }, (_, x) => `M${x} 0V${rows}`),
    ...Array.from({ length: rows }, (_, y) => `M0 ${y}H${columns}`),
  ].join("");

/** All of a heat map but its colours: the axes, the figures that fit, the outline and the mark. */
export const HeatOverlay = memo(function HeatOverlay({ block, range, width, height }: Props) {
  const { x, y, values, measure, passed, outlined = [], marked } = block;
  const columns = x.values.length;
  const [wide, tall] = [width / columns, height / y.values.length];
  const centre = (cell: number) => ({
    x: ((cell % columns) + 0.5) * wide,
    y: (Math.floor(cell / columns) + 0.5) * tall,
  });
  const figured = wide >= (passed ? 56 : 42) && tall >= 14;
  const lettered = figured || (passed && wide >= 12 && tall >= 12);
  const xLabels = labelsOf(x.values);
  const outline = outlinePath(outlined, columns);
  const mark = marked === undefined ? null : centre(marked);

  function cellText(cell: number) {
    const colour = cellColour(block, cell, range);
    const sign = passed && colour ? (passed[cell] ? "✓ " : "✕ ") : "";
    return (
      <text key={cell} {...centre(cell)} style={{ fill: colour ? textOn(colour) : undefined }}>
        {sign + (figured ? format(values[cell], measure.unit) : "")}
      </text>
    );
  }

  if (!(wide > 0 && tall > 0)) return null;
  return (
    <svg className="heat-overlay" width={width} height={height} aria-hidden>
      {categoryTicks(xLabels, labelsFitting(xLabels, width)).map(({ value, label }) => (
        <text key={value} x={(value + 0.5) * wide} y={height + 12}>
          {label}
        </text>
      ))}
      {categoryTicks(labelsOf(y.values), height / 14).map(({ value, label }) => (
        <text key={value} x={-6} y={(value + 0.5) * tall} style={{ textAnchor: "end" }}>
          {label}
        </text>
      ))}
      {lettered && Array.from(values.keys(), cellText)}
      <g transform={`scale(${wide} ${tall})`} data-fine={Math.min(wide, tall) < 6 || undefined}>
        {wide >= 12 && tall >= 12 && <path className="heat-grid" d={gridPath(columns, y.values.length)} />}
        <path className="heat-outline-rim" d={outline} />
        <path className="heat-outline" d={outline} />
      </g>
      {mark && (
        <circle
          className="heat-mark"
          cx={mark.x - (lettered ? Math.min(wide / 2 - 5, 32) : 0)}
          cy={mark.y}
          r={4}
        />
      )}
    </svg>
  );
});
