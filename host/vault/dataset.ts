import type { FileLayout } from "#engine/market/reading";
import type { Finding } from "#engine/problem";

/** Names a series in the price store. */
export interface StoredSymbol {
  name: string;
  hash: string;
  bars: number;
}

/** What was read from some files, without its prices. */
export interface Dataset {
  name: string;
  /** Ordered by name. */
  symbols: StoredSymbol[];
  layouts: FileLayout[];
  /** One with a time is about that bar, and is withheld while the bar is sealed. */
  findings: (Finding & { time?: number })[];
}

/** A stored symbol with its dates, and its number in the ledger. */
export interface DatedSymbol extends StoredSymbol {
  id: number;
  time: Float64Array;
  barLength: number;
}

/** The Data settings that shape a market. */
export interface Shaping {
  adjust: boolean;
  barsPerYear?: number;
}

export const stored = ({ name, hash, bars }: StoredSymbol): StoredSymbol => ({ name, hash, bars });

export const totalBars = (symbols: StoredSymbol[]): number =>
  symbols.reduce((sum, { bars }) => sum + bars, 0);

export const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

export const visibleFindings = ({ findings }: Dataset, anchor: number): Finding[] =>
  findings
    .filter(({ time }) => time === undefined || time < anchor)
    .map(({ time: _time, ...finding }) => finding);
