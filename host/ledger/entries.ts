// What the ledger holds. A series goes by its number: its place among all the series entered.
import type { Span } from "#engine/market/time";
import type { Space } from "#engine/search/space";
import type { Commitment, HoldoutStatus, Stamp } from "#nodes/holdout";
import type { StoredSymbol } from "../vault/dataset.ts";

export interface SeriesRecord extends StoredSymbol {
  first: number;
  last: number;
  barLength: number;
  /** Earlier series that it is the same market as. */
  same: number[];
}

export interface View {
  series: number;
  /** Null for a symbol listed only after the anchor. */
  seen: Span | null;
  /** Whether it had bars at or past the anchor. */
  sealed: boolean;
}

export interface Tried {
  kind: "tried";
  series: number[];
  model: string;
  label: string;
  space: Space;
  setUps: string[];
}

export interface Committed {
  kind: "committed";
  commitment: Commitment;
  /** The saved circuit or the file that it was made in. */
  scope: string;
  /** For each of the commitment's `data`. These hashes pin the holdout without telling anything of it. */
  symbols: StoredSymbol[][];
}

export interface Revealed {
  kind: "revealed";
  /** The `seq` of the commitment's entry. */
  committed: number;
  opened: { series: number; span: Span }[];
  holdout: HoldoutStatus;
  look: number;
  trials: number;
  /** The first bar of the part that had never been seen, unless that is all of it or none. */
  neverSeenFrom: number | null;
}

export type Body =
  | { kind: "series"; series: SeriesRecord[] }
  | { kind: "seen"; anchor: number; views: View[] }
  | Tried
  | Committed
  | Revealed
  /** Paper trading has carried a reveal on over newer bars. */
  | { kind: "traded-on"; reveal: number; opened: Revealed["opened"] }
  | { kind: "stamped"; committed: number; stamp: Stamp };

export type Entry<Kind extends Body = Body> = Kind & { seq: number; at: number };
