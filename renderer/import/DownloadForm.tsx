import { useState } from "react";
import type { HostApi } from "#host/api/types";
import { Callout } from "../results/Callout.tsx";

type Request = Parameters<HostApi["stageDownload"]>[0];

const INTERVALS = {
  "1m": "1 minute",
  "5m": "5 minutes",
  "15m": "15 minutes",
  "30m": "30 minutes",
  "1h": "1 hour",
  "4h": "4 hours",
  "12h": "12 hours",
  "1d": "1 day",
  "1w": "1 week",
};

export function DownloadForm({
  busy,
  onDownload,
}: {
  busy: boolean;
  onDownload: (request: Request) => void;
}) {
  const [symbol, setSymbol] = useState("BTCUSDT");
  const [interval, chooseInterval] = useState("1d");
  const [from, setFrom] = useState("");
  return (
    <form
      className="dialog-stack"
      onSubmit={(event) => {
        event.preventDefault();
        onDownload({ symbol: symbol.trim().toUpperCase(), interval, from: from || undefined });
      }}
    >
      <div className="dialog-fields">
        <label className="dialog-field">
          <span>Symbol</span>
          <input required autoFocus value={symbol} onChange={(event) => setSymbol(event.target.value)} />
        </label>
        <label className="dialog-field">
          <span>Bar length</span>
          <select value={interval} onChange={(event) => chooseInterval(event.target.value)}>
            {Object.entries(INTERVALS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label className="dialog-field">
          <span>From (else its first bar)</span>
          <input type="date" value={from} onChange={(event) => setFrom(event.target.value)} />
        </label>
      </div>
      <Callout
        action={
          <button className="primary" disabled={busy}>
            Download
          </button>
        }
      >
        This fetches spot candles from Binance’s public API. The exchange’s terms apply to the data.
      </Callout>
    </form>
  );
}
