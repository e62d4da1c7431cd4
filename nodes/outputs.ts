// What the validation nodes hand on.
import type { Params } from "#engine/formula/syntax";
import type { Ranges } from "#engine/search/ranges";
import type { Search } from "#engine/search/search";
import type { Fit } from "#engine/validation/backtest";
import type { Fold, FoldSettings } from "#engine/validation/folds";
import type { Judged } from "#engine/validation/verdict";

export interface Searched {
  search: Search;
  /** The Optimizer and its setting, for findings that offer to widen a range. */
  node: string;
  ranges: Ranges;
  /** Absent from what an early port gets: the winner has seen every test window. */
  best?: Fit | null;
}

export interface Walk {
  search: Search;
  settings: FoldSettings;
  folds: Fold[];
  judged: Judged;
  /** The median of the folds' winners, or null if no fold had one. */
  median: Params | null;
}
