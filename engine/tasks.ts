// The work that can be sent to a worker. Each task takes and gives plain data.
import { listCandidates } from "./search/candidates.ts";
import { sweep } from "./search/sweep.ts";
import { countDistinct } from "./search/trials.ts";
import { warmBar } from "./search/warm.ts";
import { equityBands } from "./statistics/bootstrap.ts";
import { type BlockSums, splitRanks } from "./statistics/overfitting.ts";
import { benchmark, dealings, fit } from "./validation/backtest.ts";
import { factorSkill, indicatorLines, regimeResults } from "./validation/diagnostics.ts";
import { forward } from "./validation/forward.ts";
import { measureSizes } from "./validation/sizing.ts";
import { costCurve, noiseSharpes, superiority } from "./validation/stress.ts";
import { judge } from "./validation/verdict.ts";

export const ENGINE_TASKS = {
  listCandidates,
  countDistinct,
  warmBar,
  sweep,
  fit,
  measureSizes: ({ model, params, spans }: Parameters<typeof fit>[0]) => measureSizes(model, params, spans),
  benchmark,
  dealings,
  trading: (input: Parameters<typeof dealings>[0]) => dealings(input).trading,
  judge,
  forward,
  indicatorLines,
  factorSkill,
  regimeResults,
  noiseSharpes,
  superiority,
  costCurve,
  splitRanks: ({ sums, from, to }: { sums: BlockSums; from: number; to: number }) =>
    splitRanks(sums, from, to),
  equityBands: (input: { returns: Float64Array; horizon: number; draws: number; seed: number }) =>
    equityBands(input.returns, input.horizon, input.draws, input.seed),
};

export type Task = (input: never, progress: (fraction: number) => void) => unknown;

export interface TaskOptions {
  /** About how many bar steps of a search it is worth. Small jobs run at once, and large ones on a worker. */
  work: number;
  signal?: AbortSignal;
  progress?: (fraction: number) => void;
}

export interface Compute<Tasks extends Record<keyof Tasks, Task> = typeof ENGINE_TASKS> {
  /** How many tasks can run side by side. */
  lanes: number;
  run<Name extends keyof Tasks & string>(
    task: Name,
    input: Parameters<Tasks[Name]>[0],
    options: TaskOptions,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
}
