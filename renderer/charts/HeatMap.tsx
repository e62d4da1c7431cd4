import { type PointerEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { HeatMapBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { cellColour, heatRange, SCALE_GRADIENT } from "#engine/view/heat";
import { MARGIN } from "#engine/view/picture";
import { ChartFigure } from "./ChartFigure.tsx";
import { HeatOverlay } from "./HeatOverlay.tsx";
import { Key } from "./Legend.tsx";
import { useSize } from "./use-size.ts";

function describe({ x, y, values, measure, passed }: HeatMapBlock, cell: number): string {
  const [column, row] = [cell % x.values.length, Math.floor(cell / x.values.length)];
  const place = `${x.label} ${format(x.values[column], "number")}, ${y.label} ${format(y.values[row], "number")}`;
  const outcome = passed ? (passed[cell] ? ", passes" : ", fails") : "";
  return `${place}: ${measure.label} ${format(values[cell], measure.unit)}${outcome}`;
}

export function HeatMap({ block }: { block: HeatMapBlock }) {
  const { x, y, values, measure, passed, outlined, marked } = block;
  const [columns, rows] = [x.values.length, y.values.length];
  const range = useMemo(() => heatRange(values), [values]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [area, size] = useSize();
  const [hover, setHover] = useState<{ across: number; down: number } | null>(null);

  // One pixel a cell, which CSS stretches: as quick for 250 × 250 as for 5 × 5.
  useLayoutEffect(() => {
    if (values.length === 0) return;
    const image = new ImageData(columns, rows);
    for (const cell of values.keys()) {
      const colour = cellColour(block, cell, range);
      if (colour) image.data.set([...colour, 255], 4 * cell);
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [block, values, columns, rows, range]);

  function point({ currentTarget, clientX, clientY }: PointerEvent) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    setHover({ across: (clientX - left) / width, down: (clientY - top) / height });
  }

  const indexAt = (fraction: number, count: number) =>
    Math.max(0, Math.min(count - 1, Math.floor(fraction * count)));
  const hovered = hover && indexAt(hover.down, rows) * columns + indexAt(hover.across, columns);
  const legend = (
    <ul className="legend">
      {passed ? (
        <li>{measure.label}: ✓ passes, ✕ fails</li>
      ) : (
        <li>
          {measure.label} <b>{format(range?.from ?? null, measure.unit)}</b>
          <i className="heat-scale" style={{ background: SCALE_GRADIENT }} />
          <b>{format(range?.to ?? null, measure.unit)}</b>
        </li>
      )}
      {!!outlined?.length && <Key look="outline" token="text" label="Plateau" />}
      {marked !== undefined && <Key look="points" token="text" label="Chosen" />}
    </ul>
  );
  return (
    <ChartFigure block={block} legend={legend}>
      <div className="chart-frame" style={{ minHeight: rows + MARGIN.top + MARGIN.bottom }}>
        <div className="chart-y-label">{y.label}</div>
        <div
          ref={area}
          className="chart-area heat-area"
          style={MARGIN}
          role="img"
          aria-label={`${block.title}. ${marked === undefined ? "" : `Chosen: ${describe(block, marked)}`}`}
          onPointerMove={point}
          onPointerLeave={() => setHover(null)}
        >
          <canvas ref={canvas} width={columns} height={rows} />
          <HeatOverlay block={block} range={range} {...size} />
          {hover && hovered !== null && (
            <div
              className="heat-tip"
              style={{
                left: hover.across * size.width,
                top: hover.down * size.height,
                translate: `${-100 * hover.across}% ${hover.down < 0.25 ? "22px" : "-130%"}`,
              }}
            >
              {describe(block, hovered)}
            </div>
          )}
        </div>
      </div>
      <div className="chart-x-label">{x.label}</div>
    </ChartFigure>
  );
}
