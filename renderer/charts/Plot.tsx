import { useMemo, useState } from "react";
import type { PlotBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { nearestIndex, type Picture, valueAt, xAxisOf } from "#engine/view/picture";
import { ChartFigure } from "./ChartFigure.tsx";
import { Crosshair } from "./Crosshair.tsx";
import { Drawing } from "./Drawing.tsx";
import { Legend } from "./Legend.tsx";
import { fractionAcross } from "./use-size.ts";

const MOST_DOTS = 40;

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
