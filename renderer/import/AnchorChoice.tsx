import { parseTime } from "#engine/market/time";
import { format, formatTime, plural } from "#engine/view/format";
import { fractionOf } from "#engine/view/picture";
import type { MarketSummary } from "#host/api/types";
import { AnchorHandle } from "../timeline/AnchorHandle.tsx";
import { clamped, wholeSpan } from "../timeline/ledger-shading.ts";
import { placed, SealKeys, SealStrip } from "../timeline/SealStrip.tsx";

const MOST_NAMED = 4;

/** What a market holds, in dates and counts alone. */
export function marketText({ symbols, first, last }: MarketSummary): string {
  const names =
    symbols.length > MOST_NAMED ? `${symbols.length} symbols` : symbols.map(({ name }) => name).join(", ");
  const bars = symbols.reduce((sum, symbol) => sum + symbol.bars, 0);
  return `${names}: ${plural(bars, "bar")}, ${formatTime(first)} to ${formatTime(last)}`;
}

interface Props {
  market: MarketSummary;
  anchor: string;
  complaint: string | undefined;
  onChange: (anchor: string) => void;
}

/** Asks for the anchor over dates alone, so that no price can sway the choice. */
export function AnchorChoice({ market, anchor, complaint, onChange }: Props) {
  const whole = wholeSpan(market);
  const time = clamped(market, complaint ? market.anchor : parseTime(anchor));
  const share = format(Math.max(1, Math.round(100 * (1 - fractionOf(whole, time)))) / 100, "share");
  const sealedText =
    time > market.last
      ? "Seals nothing, so a forward test must wait for newer bars."
      : `Seals the last ${share} of its dates.`;
  return (
    <>
      <p>{marketText(market)}</p>
      <div className="import-track">
        <SealStrip map={market} anchor={market.known ? undefined : time} />
        <div className="sealed-span" style={placed(whole, { from: time, to: whole.to })} />
        <AnchorHandle
          map={market}
          anchor={time}
          label="Start of the holdout"
          onMove={(to) => onChange(formatTime(to))}
        />
      </div>
      {market.known && (
        <ul className="legend">
          <SealKeys />
        </ul>
      )}
      <div className="import-anchor">
        <label className="dialog-field">
          <span>Anchor</span>
          <input
            value={anchor}
            placeholder="YYYY-MM-DD"
            aria-invalid={!!complaint}
            onChange={(event) => onChange(event.target.value)}
          />
        </label>
        <p className="muted" role="status">
          {complaint ??
            `${sealedText} ${
              market.known
                ? `The ledger knows this market, and its seal is at ${formatTime(market.anchor)}.`
                : "You can rewind later, but a date once seen stays seen."
            }`}
        </p>
      </div>
    </>
  );
}
