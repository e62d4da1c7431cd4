import { ZoomIn, ZoomOut } from "lucide-react";
import type { Span } from "#engine/market/time";
import { resetZoom, scaled, useZoom, zoomTo } from "../charts/zoom.ts";
import { ZOOM_HELP } from "../charts/ZoomSurface.tsx";
import { Hint } from "../ui/Hint.tsx";

export function ZoomTools({ extent }: { extent: Span }) {
  const span = useZoom((zoom) => zoom.span);
  const scale = (factor: number) => zoomTo(scaled(span ?? extent, factor), extent);
  return (
    <>
      {span && (
        <>
          <button className="small" onClick={resetZoom}>
            Reset zoom
          </button>
          <button className="quiet icon small" aria-label="Zoom the charts out" onClick={() => scale(2)}>
            <ZoomOut />
          </button>
        </>
      )}
      <Hint text={ZOOM_HELP}>
        <button className="quiet icon small" aria-label="Zoom the charts in" onClick={() => scale(0.5)}>
          <ZoomIn />
        </button>
      </Hint>
    </>
  );
}
