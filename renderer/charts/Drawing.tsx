import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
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
  // A chart that is scrolled well away is not drawn again until it comes near.
  const [away, setAway] = useState(false);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setAway(!entries.at(-1)?.isIntersecting), {
      root: holder.current?.closest(".results-body"),
      rootMargin: "40px",
    });
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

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
    if (away) return;
    plot.current.setData(dataOf(picture));
    // Also when the size is the same: it makes uPlot ask for the ticks again.
    plot.current.setSize({ width, height });
  }, [picture, shape, width, height, away]);

  return (
    <div className="chart-frame" ref={frame}>
      <div className="chart-canvas" ref={holder} />
      <div className="chart-area" style={MARGIN}>
        {children}
      </div>
    </div>
  );
}
