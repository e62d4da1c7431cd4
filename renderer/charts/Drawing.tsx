import { type ReactNode, useLayoutEffect, useRef } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { MARGIN, type Picture } from "#engine/view/picture";
import { useTheme } from "./colours.ts";
import { dataOf, plotOptions, shapeOf } from "./plot-options.ts";
import { useSize } from "./use-size.ts";
import "./charts.css";

/** A picture drawn by uPlot. The children lie exactly over its plotting area. */
export function Drawing({ picture, children }: { picture: Picture; children: ReactNode }) {
  const [frame, { width, height }] = useSize();
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useRef(picture);
  const shape = shapeOf(picture) + useTheme();

  useLayoutEffect(
    () => () => {
      plot.current?.destroy();
      plot.current = null;
    },
    [shape],
  );

  useLayoutEffect(() => {
    latest.current = picture;
    if (!holder.current || width <= MARGIN.left + MARGIN.right) return;
    if (!plot.current) {
      const options = { ...plotOptions(() => latest.current), width, height };
      plot.current = new uPlot(options, dataOf(picture), holder.current);
      return;
    }
    plot.current.setData(dataOf(picture));
    // Also when the size is the same: it makes uPlot ask for the ticks again.
    plot.current.setSize({ width, height });
  }, [picture, shape, width, height]);

  return (
    <div className="chart-frame" ref={frame}>
      <div className="chart-canvas" ref={holder} />
      <div className="chart-area" style={MARGIN}>
        {children}
      </div>
    </div>
  );
}
