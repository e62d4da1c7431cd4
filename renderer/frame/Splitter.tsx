import type { KeyboardEvent, PointerEvent } from "react";

interface Props {
  label: string;
  orientation: "horizontal" | "vertical";
  value: number;
  limits: [least: number, most: number];
  /** The value that a pointer at this place stands for, given the box of the two panels. */
  valueAt: (event: PointerEvent, panels: DOMRect) => number;
  onChange: (value: number, final: boolean) => void;
}

const KEY_STEPS = 25;

export function Splitter({ label, orientation, value, limits: [least, most], valueAt, onChange }: Props) {
  const within = (wanted: number) => Math.min(most, Math.max(least, wanted));

  function follow(event: PointerEvent) {
    const bar = event.currentTarget;
    if (!bar.hasPointerCapture(event.pointerId) || !bar.parentElement) return;
    onChange(within(valueAt(event, bar.parentElement.getBoundingClientRect())), event.type === "pointerup");
  }

  function nudge({ key }: KeyboardEvent) {
    const direction = { ArrowLeft: 1, ArrowDown: 1, ArrowRight: -1, ArrowUp: -1 }[key];
    if (direction) onChange(within(value + (direction * (most - least)) / KEY_STEPS), true);
  }

  return (
    <div
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(value)}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={follow}
      onPointerUp={follow}
      onKeyDown={nudge}
    />
  );
}
