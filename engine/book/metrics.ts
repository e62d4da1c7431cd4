/** A figure that is undefined is null, with its reason in `reasons`. */
export interface Metrics {
  bars: number;
  sharpe: number | null;
  sortino: number | null;
  totalReturn: number | null;
  annualReturn: number | null;
  maxDrawdown: number;
  trades: number;
  /** Whether it ends in the loss of all equity. */
  ruined: boolean;
  reasons?: Record<string, string>;
}
