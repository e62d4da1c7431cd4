// What the seal tells a Forward-Test node, and what it puts on record.
import { z } from "zod";
import type { Metrics } from "#engine/book/metrics";
import type { Params } from "#engine/formula/syntax";
import type { Circuit } from "#engine/graph/circuit";
import type { Sizes } from "#engine/plan/model";
import type { Evidence } from "#engine/validation/evidence";
import { CRITERIA } from "#engine/view/criteria";

export const criteriaSchema = z.strictObject({
  minSharpe: z
    .number()
    .default(0)
    .meta({ title: CRITERIA.minSharpe.title, description: "The holdout's Sharpe ratio must be above this." }),
  maxDrawdown: z.number().min(-1).max(1).default(0.3).meta({
    title: CRITERIA.maxDrawdown.title,
    description: "The deepest fall that still passes, as a fraction of either sign.",
    widget: "percent",
  }),
  minTotalReturn: z.number().optional().meta({
    title: CRITERIA.minTotalReturn.title,
    description: "The least total return that passes.",
    widget: "percent",
  }),
  minTrades: z
    .int()
    .min(0)
    .optional()
    .meta({ title: CRITERIA.minTrades.title, description: "The fewest trades that pass." }),
});

export type Criteria = z.infer<typeof criteriaSchema>;

export type HoldoutStatus = "clean" | "seen" | "spent";

/** Times are ISO 8601. It holds nothing about the holdout but its count of bars and its last date. */
export interface Commitment {
  commitment: string;
  committedAt: string;
  anchor: string;
  evidence: Evidence;
  params: Params;
  sizes: Sizes | null;
  hypothesis: string;
  criteria: Criteria;
  trials: number;
  /** The fold cap, where it was raised. */
  raisedFoldCap: number | null;
  /** The Forward-Test node, and the circuit cut down to what feeds it. */
  node: string;
  circuit: Circuit;
  data: { node: string; symbols: string[]; visibleFingerprint: string; sealedBars: number; last: string }[];
}

/** Exactly what a commitment made now would freeze. */
export type Draft = Omit<Commitment, "commitment" | "committedAt">;

export interface Stamp extends Commitment {
  format: 1;
  version: string;
  revealedAt: string;
  holdout: HoldoutStatus;
  look: number;
  /** The ledger's count at the reveal. More than `trials` if the search went on after the commitment. */
  trialsAtReveal: number;
  /** For each entry of `data`, the SHA-256 of all its bars, holdout included. */
  fingerprints: string[];
  metrics: Metrics;
  /** The part of a holdout that had never been seen, scored alone. Null if that is all of it or none. */
  neverSeen: { first: string; metrics: Metrics } | null;
  checks: { criterion: keyof Criteria; limit: number; value: number | null; passed: boolean }[];
  passed: boolean;
  publicKey: string;
  /** A short fingerprint of the public key, for people to compare. */
  signer: string;
  signature: string;
}

export type HoldoutState =
  | {
      state: "sealed";
      /** An earlier commitment of this node that no longer matches, and what has changed since. */
      outdated?: { commitment: Commitment; changes: string[] };
    }
  | { state: "committed"; commitment: Commitment }
  | { state: "revealed"; stamp: Stamp };

/** What a reveal would be, told before it is made. */
export interface HoldoutOutlook {
  bars: number;
  /** Null with no bars past the anchor. */
  last: number | null;
  years: number;
  /** The chance that a true Sharpe of 1 passes a 5% test on a holdout this long. */
  power: number;
  status: HoldoutStatus;
  look: number;
}
