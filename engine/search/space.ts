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

/** Sheds the binary noise of sums such as 0.1 + 0.2. */
export const tidy = (value: number): number =>
  Number.isInteger(value) ? value : Number(value.toPrecision(12));
