import { type KeyboardEvent, type PointerEvent, useRef } from "react";
import { addMonths } from "#engine/market/time";
import { formatTime } from "#engine/view/format";
import { fractionOf, percent } from "#engine/view/picture";
import type { SealMap } from "#host/api/types";
import { anchorStep, clamped, seenEdge, snapped, wholeSpan } from "./ledger-shading.ts";
import "./AnchorHandle.css";

const STICKY_PIXELS = 4;

interface Props {
  map: SealMap;
  anchor: number;
  label: string;
  /** Each move of one drag, or of one held key, has the same `gesture`. The last of them is `final`. */
  onMove: (anchor: number, gesture: object, final: boolean) => void;
}

/** The anchor as a slider. Its parent is the track, which spans the whole market. */
export function AnchorHandle({ map, anchor, label, onMove }: Props) {
  const whole = wholeSpan(map);
  const drag = useRef<{ x: number; from: number; at: number; moved: boolean }>(null);
  const keyPress = useRef<{ heldAt?: number }>({});

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, from: anchor, at: anchor, moved: false };
  }

  function move({ currentTarget, clientX }: PointerEvent) {
    const held = drag.current;
    if (!held || !currentTarget.parentElement) return;
    const perPixel = (whole.to - whole.from) / currentTarget.parentElement.clientWidth;
    const under = held.from + (clientX - held.x) * perPixel;
    // It sticks where it started, so that a click moves nothing, and at the seal, so that it can be put back.
    const stops = map.seen.length > 0 ? [held.from, seenEdge(map, held.from)] : [held.from];
    const at =
      stops.find((stop) => Math.abs(stop - under) < STICKY_PIXELS * perPixel) ??
      clamped(map, snapped(map, under));
    if (at === held.at) return;
    Object.assign(held, { at, moved: true });
    onMove(at, held, false);
  }

  function release() {
    if (drag.current?.moved) onMove(drag.current.at, drag.current, true);
    drag.current = null;
  }

  function key(event: KeyboardEvent) {
    const step = (sign: number) =>
      event.shiftKey ? addMonths(anchor, sign) : anchor + sign * anchorStep(map);
    const targets = new Map([
      ["ArrowLeft", step(-1)],
      ["ArrowDown", step(-1)],
      ["ArrowRight", step(1)],
      ["ArrowUp", step(1)],
      ["PageDown", addMonths(anchor, -12)],
      ["PageUp", addMonths(anchor, 12)],
      ["Home", whole.from],
      ["End", map.seen.length > 0 ? seenEdge(map, anchor) : whole.to],
    ]);
    const target = targets.get(event.key);
    if (target === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) keyPress.current = {};
    // A held key is a drag. Else each repeat would cancel the run before it, and nothing would follow.
    else keyPress.current.heldAt = clamped(map, target);
    onMove(clamped(map, target), keyPress.current, !event.repeat);
  }

  function releaseKey() {
    const { heldAt } = keyPress.current;
    keyPress.current.heldAt = undefined;
    if (heldAt !== undefined) onMove(heldAt, keyPress.current, true);
  }

  const shown = clamped(map, anchor);
  return (
    <div
      className="anchor-handle"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={whole.from}
      aria-valuemax={whole.to}
      aria-valuenow={shown}
      aria-valuetext={formatTime(anchor)}
      title="Drag the anchor. Arrow keys step a bar, with Shift a month, and Page Up and Down a year."
      style={{ left: percent(fractionOf(whole, shown)) }}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={release}
      onKeyDown={key}
      onKeyUp={releaseKey}
      onBlur={releaseKey}
    />
  );
}
