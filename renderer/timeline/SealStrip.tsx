import type { Span } from "#engine/market/time";
import { fractionOf, percent } from "#engine/view/picture";
import { timeTicks } from "#engine/view/ticks";
import type { SealMap } from "#host/api/types";
import { useSize } from "../charts/use-size.ts";
import { type Knowledge, shadingOf, wholeSpan } from "./ledger-shading.ts";
import "./SealStrip.css";

const NAMES: Record<Knowledge, string> = {
  visible: "Visible now",
  seen: "Seen before",
  revealed: "Revealed",
  "never-seen": "Never seen",
};

/** Where a span lies within the whole, as CSS. */
export const placed = (whole: Span, { from, to }: Span) => ({
  left: percent(fractionOf(whole, from)),
  width: percent((to - from) / (whole.to - whole.from)),
});

/** What the ledger knows of a market's dates, over an axis of them. It shows no price. */
export function SealStrip({ map, anchor }: { map: SealMap; anchor?: number }) {
  const whole = wholeSpan(map);
  const [ref, { width }] = useSize();
  const clear = 24 / Math.max(width, 1);
  return (
    <div className="seal-strip" ref={ref} aria-hidden>
      {shadingOf(map, anchor).map((tile, index) => (
        <i key={index} data-knowledge={tile.kind} title={NAMES[tile.kind]} style={placed(whole, tile)} />
      ))}
      {timeTicks(whole, Math.min(20, Math.max(2, width / 72)))
        .map(({ value, label }) => ({ at: fractionOf(whole, value), label }))
        .filter(({ at }) => at > clear && at < 1 - clear)
        .map(({ at, label }) => (
          <span key={at} style={{ left: percent(at) }}>
            {label}
          </span>
        ))}
    </div>
  );
}

/** The strip's entries for a legend. */
export function SealKeys({ anchored }: { anchored?: boolean }) {
  return Object.entries(NAMES)
    .filter(([kind]) => anchored || kind !== "visible")
    .map(([kind, name]) => (
      <li key={kind}>
        <i className="seal-swatch" data-knowledge={kind} />
        {name}
      </li>
    ));
}
