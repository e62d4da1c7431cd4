import { type KeyboardEvent, type PointerEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Span } from "#engine/market/time";
import { formatTime } from "#engine/view/format";
import { fractionOf, percent, valueAt } from "#engine/view/picture";
import { fractionAcross } from "./use-size.ts";
import { panned, resetZoom, scaled, useZoom, zoomTo } from "./zoom.ts";

export const ZOOM_HELP =
  "Drag to zoom, Shift-drag to pan, Ctrl or ⌘ and the wheel to zoom, double-click to reset. Keys: + − ← → 0";

const LEAST_DRAG = 0.006;

const KEYS = new Map<string, (range: Span) => Span>([
  ["ArrowLeft", (range) => panned(range, -0.2)],
  ["ArrowRight", (range) => panned(range, 0.2)],
  ["+", (range) => scaled(range, 0.5)],
  ["=", (range) => scaled(range, 0.5)],
  ["-", (range) => scaled(range, 2)],
  ["0", () => ({ from: -Number.MAX_SAFE_INTEGER, to: Number.MAX_SAFE_INTEGER })],
]);

/** Turns the pointer and keys over a time chart into the shared cursor and zoom. */
export function ZoomSurface({ title, range, extent }: { title: string; range: Span; extent: Span }) {
  const surface = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<{ start: number; now: number; panning: Span | null } | null>(null);
  const across = (event: PointerEvent) => fractionAcross(event.currentTarget, event.clientX);

  const onWheel = useEffectEvent((event: WheelEvent, element: HTMLElement) => {
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (event.ctrlKey || event.metaKey)
      zoomTo(scaled(range, Math.exp(event.deltaY / 300), fractionAcross(element, event.clientX)), extent);
    else if (sideways) zoomTo(panned(range, (event.deltaX || event.deltaY) / element.clientWidth), extent);
    else return;
    event.preventDefault();
  });

  // React's own wheel listener is passive, so it could not keep the page from zooming too.
  useEffect(() => {
    const element = surface.current;
    const listening = new AbortController();
    element?.addEventListener("wheel", (event) => onWheel(event, element), {
      passive: false,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, []);

  function press(event: PointerEvent) {
    if (event.button > 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const start = across(event);
    setDrag({ start, now: start, panning: event.shiftKey || event.button === 1 ? range : null });
  }

  function move(event: PointerEvent) {
    const now = across(event);
    if (drag?.panning) return zoomTo(panned(drag.panning, drag.start - now), extent);
    useZoom.setState({ cursor: valueAt(range, now) });
    if (drag) setDrag({ ...drag, now });
  }

  function release(event: PointerEvent) {
    if (!drag || drag.panning) return;
    const [from, to] = [drag.start, across(event)].sort((a, b) => a - b);
    if (to - from > LEAST_DRAG) zoomTo({ from: valueAt(range, from), to: valueAt(range, to) }, extent);
  }

  function key(event: KeyboardEvent) {
    const change = KEYS.get(event.key);
    if (!change || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    zoomTo(change(range), extent);
  }

  const zoomed = range.to - range.from < extent.to - extent.from;
  const [left, right] = [fractionOf(extent, range.from), fractionOf(extent, range.to)];
  return (
    <div
      ref={surface}
      className="chart-surface"
      role="img"
      tabIndex={0}
      aria-label={`${title}, ${formatTime(range.from)} to ${formatTime(range.to)}`}
      aria-description={ZOOM_HELP}
      data-panning={drag?.panning ? "" : undefined}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={() => setDrag(null)}
      onPointerLeave={() => useZoom.setState({ cursor: null })}
      onDoubleClick={resetZoom}
      onKeyDown={key}
    >
      {drag && !drag.panning && (
        <div
          className="chart-selection"
          style={{
            left: percent(Math.min(drag.start, drag.now)),
            width: percent(Math.abs(drag.now - drag.start)),
          }}
        />
      )}
      {zoomed && (
        <div className="chart-place" style={{ left: percent(left), width: percent(right - left) }} />
      )}
    </div>
  );
}
