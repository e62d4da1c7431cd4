import type { Metrics } from "../book/metrics.ts";

export interface ForwardRecord {
  time: Float64Array;
  returns: Float64Array;
  /** Equal weights, bought and held over the same bars. */
  benchmark: Float64Array;
  metrics: Metrics;
  /** The same record from `alsoFrom` on, if that was asked for. */
  tail: Metrics | null;
  /** The weights to hold after the last bar. */
  position: { symbol: string; weight: number }[];
}
