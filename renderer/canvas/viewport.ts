// The canvas's view, for commands that are given from outside it.
import type { FitViewOptions, ReactFlowInstance } from "@xyflow/react";
import { NODE } from "../graph/layout.ts";
import type { Position } from "../state/store.ts";

export const FIT: FitViewOptions = { padding: "10px", maxZoom: 1 };

/** `chosen` is set once the user has panned or zoomed, until the next fit. */
export const view: { flow?: ReactFlowInstance; pointer?: Position; chosen?: boolean } = {};

export function pointOf(event: MouseEvent | TouchEvent): Position {
  const { clientX, clientY } = "changedTouches" in event ? event.changedTouches[0] : event;
  return { x: clientX, y: clientY };
}

export const toCanvas = (point: Position): Position => view.flow?.screenToFlowPosition(point) ?? point;

export function toScreen(place: Position): Position {
  return view.flow?.flowToScreenPosition(place) ?? place;
}

/** Where a node must stand to have its middle under a point of the screen. */
export function centredOn(point: Position): Position {
  const { x, y } = toCanvas(point);
  return { x: Math.round(x - NODE.width / 2), y: Math.round(y - NODE.height / 2) };
}

/** Undefined unless the pointer rests on empty canvas. */
export function placeAtPointer(): Position | undefined {
  const { pointer } = view;
  return pointer && document.elementFromPoint(pointer.x, pointer.y)?.matches(".react-flow__pane")
    ? centredOn(pointer)
    : undefined;
}

export function fitView(): void {
  view.chosen = false;
  // With no nodes the fit would wait for the first, and snatch it from where it was dropped.
  if (view.flow?.getNodes().length) void view.flow.fitView(FIT);
}

export const nodeElement = (id: string): HTMLElement | null =>
  document.querySelector(`.react-flow__node[data-id="${CSS.escape(id)}"]`);
