import { useMemo, useState } from "react";
import type { PlotBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { ChartFigure } from "./ChartFigure.tsx";
import { Crosshair } from "./Crosshair.tsx";
import { Drawing } from "./Drawing.tsx";
import { Legend } from "./Legend.tsx";
import { nearestIndex, type Picture, valueAt } from "./picture.ts";
import { categoryTicks, labelsFitting, paddedRange, timeTicks, valueTicks } from "./ticks.ts";
import { fractionAcross } from "./use-size.ts";

const MOST_DOTS = 40;

function xAxisOf({ x: { values, unit }, rules = [] }: PlotBlock): Pick<Picture, "x" | "xRange" | "xTicks"> {
  if (values.length === 0 || !values.every((value) => typeof value === "number")) {
    const labels = values.map((value) => format(value, unit));
    return {
      x: Float64Array.from(values.keys()),
      xRange: { from: -0.6, to: values.length - 0.4 },
      xTicks: (pixels) => categoryTicks(labels, labelsFitting(labels, pixels)),
    };
  }
  const ends = [values[0], values[values.length - 1]];
  const halfStep = (ends[1] - ends[0]) / Math.max(1, values.length - 1) / 2;
  const ruled = rules.filter((rule) => rule.axis === "x" && Number.isFinite(rule.value));
  const { from, to } = paddedRange(
    Math.min(ends[0], ...ruled.map((rule) => rule.value)),
    Math.max(ends[1], ...ruled.map((rule) => rule.value)),
    false,
  );
  const xRange = { from: Math.min(from, ends[0] - halfStep), to: Math.max(to, ends[1] + halfStep) };
  return {
    x: Float64Array.from(values),
    xRange,
    xTicks: (pixels) =>
      unit === "time" ? timeTicks(xRange, pixels / 80) : valueTicks(xRange, Math.max(2, pixels / 44), unit),
  };
}

export function Plot({ block }: { block: PlotBlock }) {
  const picture = useMemo<Picture>(
    () => ({ ...block, ...xAxisOf(block), dotted: block.x.values.length <= MOST_DOTS }),
    [block],
  );
  const [cursor, setCursor] = useState<number | null>(null);
  const index = cursor === null ? null : nearestIndex(picture, valueAt(picture.xRange, cursor));
  return (
    <ChartFigure block={block} legend={<Legend picture={picture} index={index} />}>
      <Drawing picture={picture}>
        {index !== null && (
          <Crosshair picture={picture} index={index} label={format(block.x.values[index], block.x.unit)} />
        )}
        <div
          className="chart-surface"
          role="img"
          aria-label={`${block.title}, by ${block.x.label}`}
          onPointerMove={(event) => setCursor(fractionAcross(event.currentTarget, event.clientX))}
          onPointerLeave={() => setCursor(null)}
        />
      </Drawing>
      <div className="chart-x-label">{block.x.label}</div>
    </ChartFigure>
  );
}
