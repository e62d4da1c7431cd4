import { mapColumns, type Series } from "./series.ts";

/**
 * The same bars in another order. Each keeps its gap, its range, its move and its other columns, so the first
 * and last prices stay as they were. `order` lists the bars after the first.
 */
export function shuffleSeries(series: Series, order: Int32Array): Series {
  const { time, close } = series;
  const shuffled = mapColumns(series, (column) => {
    if (column === time) return time;
    const moved = new Float64Array(column.length);
    moved[0] = column[0];
    for (let i = 0; i < order.length; i++) moved[i + 1] = column[order[i]];
    return moved;
  });
  const prices = [shuffled.open, shuffled.high, shuffled.low, shuffled.close].filter(
    (column) => column !== undefined,
  );
  for (let i = 0; i < order.length; i++) {
    const scale = shuffled.close[i] / close[order[i] - 1];
    for (let column = 0; column < prices.length; column++) prices[column][i + 1] *= scale;
  }
  return shuffled;
}
