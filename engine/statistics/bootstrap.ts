import { createTotaller, drawBlocks } from "./blocks.ts";
import { sharpeOfSums } from "./moments.ts";
import { quantile } from "./summary.ts";

export { type Blocks, drawBlocks } from "./blocks.ts";
export { type EquityBands, equityBands } from "./equity-bands.ts";

/** The 95% percentile interval of the Sharpe ratio per bar. */
export function sharpeInterval(
  returns: Float64Array,
  seed: number,
  draws = 1000,
): { low: number; high: number } {
  const total = createTotaller(drawBlocks(returns.length, draws, seed));
  const [sums, squares] = [new Float64Array(draws), new Float64Array(draws)];
  total(returns, sums);
  total(
    returns.map((value) => value * value),
    squares,
  );
  const ratios = sums.map((sum, draw) => sharpeOfSums(sum, squares[draw], returns.length)).sort();
  return { low: quantile(ratios, 0.025), high: quantile(ratios, 0.975) };
}
