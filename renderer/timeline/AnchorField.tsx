import { useState } from "react";
import { parseTime } from "#engine/market/time";
import { formatTime } from "#engine/view/format";
import type { SealMap } from "#host/api/types";
import { notify } from "../state/actions.ts";
import { clamped } from "./ledger-shading.ts";

/** Why a typed anchor won't do, if it won't. */
export function anchorComplaint(map: SealMap, text: string): string | undefined {
  const time = parseTime(text);
  if (Number.isNaN(time))
    return "Write the anchor as year-month-day, such as 2024-01-31, or add a time: 14:30.";
  if (time <= map.first) return `The anchor must come after the first bar, ${formatTime(map.first)}.`;
  return undefined;
}

/** Text, not a date picker: that would move the anchor at each digit typed. It acts on Enter or on leaving. */
export function AnchorField(props: { map: SealMap; anchor: number; onChange: (anchor: number) => void }) {
  const { map, anchor, onChange } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const [refused, setRefused] = useState(false);

  function forget() {
    setTyped(null);
    setRefused(false);
  }

  function enter(leaving: boolean) {
    if (typed === null) return;
    const complaint = anchorComplaint(map, typed);
    if (complaint) notify(complaint, "warning");
    if (complaint && !leaving) return setRefused(true);
    forget();
    if (!complaint) onChange(clamped(map, parseTime(typed)));
  }

  return (
    <input
      id="anchor-date"
      autoComplete="off"
      placeholder="YYYY-MM-DD"
      value={typed ?? formatTime(anchor)}
      aria-invalid={refused}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={() => enter(true)}
      onKeyDown={(event) => {
        if (event.key === "Escape") forget();
        if (event.key !== "Enter") return;
        // Else the same key press would go on to press a button of the dialog that may open.
        event.preventDefault();
        enter(false);
      }}
    />
  );
}
