import { create } from "zustand";
import type { Span } from "#engine/market/time";

/** One zoom and one cursor for every time chart. A null span shows everything. */
export const useZoom = create<{ span: Span | null; cursor: number | null }>(() => ({
  span: null,
  cursor: null,
}));

export const resetZoom = (): void => useZoom.setState({ span: null });

const NARROWEST = 5 * 60_000;

/** The span moved to lie within the extent, keeping its length. Null if it would show all of it. */
export function fitted({ from, to }: Span, extent: Span): Span | null {
  const length = Math.max(to - from, NARROWEST);
  if (length >= extent.to - extent.from) return null;
  const start = Math.min(Math.max((from + to - length) / 2, extent.from), extent.to - length);
  return { from: Math.round(start), to: Math.round(start + length) };
}

/** The span grown by `factor` about the time that lies `fraction` of the way across it. */
export function scaled({ from, to }: Span, factor: number, fraction = 0.5): Span {
  const growth = (to - from) * (factor - 1);
  return { from: from - growth * fraction, to: to + growth * (1 - fraction) };
}

/** The span moved later by a fraction of its length. */
export function panned({ from, to }: Span, fraction: number): Span {
  const shift = (to - from) * fraction;
  return { from: from + shift, to: to + shift };
}

export const zoomTo = (span: Span, extent: Span): void => useZoom.setState({ span: fitted(span, extent) });
