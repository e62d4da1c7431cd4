import type { Params, ParamValue } from "../formula/syntax.ts";

/** The candidates of a search, as a small description. It is stored in the ledger as it is. */
export interface Space {
  /** The parameters that are not searched. */
  fixed: Params;
  /** The first varies slowest. */
  axes: { name: string; values: ParamValue[] }[];
  where?: string;
  /** With more candidates than this, a seeded quasi-random sample of that many is searched. */
  budget?: number;
  seed: number;
}
