import { memo } from "react";
import type { Span } from "#engine/market/time";
import { fractionOf } from "#engine/view/picture";
import { paddedRange } from "#engine/view/ticks";
import type { Timeline } from "#host/api/types";

const BOX = 1000;

/** The visible price on a log scale. */
export const PriceLine = memo(function PriceLine({ price, from, to }: Pick<Timeline, "price"> & Span) {
  const points = Array.from(price.time, (time, index) => ({
    time,
    level: Math.log(price.values[index]),
  })).filter(({ level }) => Number.isFinite(level));
  if (points.length < 2) return <div className="timeline-price" />;
  const levels = points.map(({ level }) => level);
  const range = paddedRange(Math.min(...levels), Math.max(...levels), false);
  const x = (time: number) => (BOX * fractionOf({ from, to }, time)).toFixed(1);
  const line = points.map(
    ({ time, level }) => `${x(time)} ${(BOX * (1 - fractionOf(range, level))).toFixed(0)}`,
  );
  return (
    <svg className="timeline-price" viewBox={`0 0 ${BOX} ${BOX}`} preserveAspectRatio="none" aria-hidden>
      <polygon
        points={`${line.join(" ")} ${x(points[points.length - 1].time)} ${BOX} ${x(points[0].time)} ${BOX}`}
      />
      <polyline points={line.join(" ")} />
    </svg>
  );
});
