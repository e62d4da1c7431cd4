import type { Metrics } from "#engine/book/metrics";
import type { Market } from "#engine/market/series";
import { parseTime } from "#engine/market/time";
import type { Compute } from "#engine/tasks";
import type { ForwardRecord } from "#engine/validation/forward";
import type { Commitment, Criteria, Stamp } from "#nodes/holdout";
import { modelUnderTest } from "#nodes/replay";
import type { Shaping } from "../vault/dataset.ts";
import { shapingOf } from "./design.ts";

export const shapingFor = ({ circuit, data }: Commitment, index: number): Shaping =>
  shapingOf(circuit.nodes.find(({ id }) => id === data[index].node)!.settings);

/** Runs a frozen config from its anchor, on one uncut market for each of its `data`. Nothing is fitted again. */
export async function replay(
  compute: Compute,
  { circuit, node, data, params, sizes, anchor }: Commitment,
  markets: Market[],
  alsoFrom?: number,
): Promise<ForwardRecord> {
  const model = modelUnderTest(circuit, node, (id) => markets[data.findIndex((one) => one.node === id)]);
  const bars = markets.flatMap(({ series }) => series).reduce((sum, { time }) => sum + time.length, 0);
  const input = { config: { model, params, sizes }, from: parseTime(anchor), alsoFrom };
  return compute.run("forward", input, { work: bars * 50 });
}

export function judge(criteria: Criteria, metrics: Metrics): Pick<Stamp, "checks" | "passed"> {
  const checks: Stamp["checks"] = [];
  const check = (
    criterion: keyof Criteria,
    value: number | null,
    passes: (value: number, limit: number) => boolean,
  ) => {
    const limit = criteria[criterion];
    if (limit !== undefined)
      checks.push({ criterion, limit, value, passed: value !== null && passes(value, limit) });
  };
  check("minSharpe", metrics.sharpe, (value, limit) => value > limit);
  check("maxDrawdown", metrics.maxDrawdown, (value, limit) => Math.abs(value) <= Math.abs(limit));
  check("minTotalReturn", metrics.totalReturn, (value, limit) => value >= limit);
  check("minTrades", metrics.trades, (value, limit) => value >= limit);
  return { checks, passed: checks.every(({ passed }) => passed) };
}
