import { useMemo } from "react";
import type { Span } from "#engine/market/time";
import type { TimeChartBlock } from "#engine/view/blocks";
import { formatTime } from "#engine/view/format";
import { nearestIndex, type Picture } from "#engine/view/picture";
import { timeTicks } from "#engine/view/ticks";
import { ChartFigure } from "./ChartFigure.tsx";
import { Crosshair } from "./Crosshair.tsx";
import { Drawing } from "./Drawing.tsx";
import { Legend } from "./Legend.tsx";
import { useZoom } from "./zoom.ts";
import { ZoomSurface } from "./ZoomSurface.tsx";

/** `extent` is common to the charts shown together, so that they line up. */
export function TimeChart({ block, extent }: { block: TimeChartBlock; extent: Span }) {
  const xRange = useZoom((zoom) => zoom.span) ?? extent;
  const picture = useMemo<Picture>(
    () => ({
      ...block,
      x: block.time,
      xRange,
      xTicks: (pixels) => timeTicks(xRange, Math.min(12, Math.max(2, pixels / 68))),
      // Under a title such as "Drawdown", the last value would be taken for the worst.
      lastValues: !block.short,
    }),
    [block, xRange],
  );
  const index = useZoom(({ cursor }) => (cursor === null ? null : nearestIndex(picture, cursor)));
  return (
    <ChartFigure block={block} legend={<Legend picture={picture} index={index} />}>
      <Drawing picture={picture}>
        {index !== null && (
          <Crosshair picture={picture} index={index} label={formatTime(block.time[index])} />
        )}
        <ZoomSurface title={block.title} range={xRange} extent={extent} />
      </Drawing>
    </ChartFigure>
  );
}
