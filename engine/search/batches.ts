import { sizeOf } from "../market/derive.ts";
import type { Model } from "../plan/model.ts";
import type { Compute, TaskOptions } from "../tasks.ts";
import { type Candidates, searchedNames, someOf } from "./candidates.ts";

/** Bar steps that take about as long as starting a worker, and that keep a batch short enough to report progress. */
export const SMALL_JOB = 1e7;
const LARGEST_BATCH = 1e8;
const TILE_BYTES = 24e6;

export interface Job {
  signal: AbortSignal;
  progress?: (fraction: number) => void;
}

/** What one candidate costs, in bar steps. The floor stands for the work that does not depend on the bars. */
export const workOfCandidate = (model: Model): number => sizeOf(model.market) + 2000;

/**
 * Candidates in tiles of the grid. Neighbours share indicators, so a tile needs few enough of them to keep
 * them all in the processor's cache. The longest axis varies slowest, so that its indicators are made only once.
 */
function tiledOrder({ space, count, steps }: Candidates, model: Model): Int32Array {
  const width = space.axes.length;
  const columns = TILE_BYTES / (8 * sizeOf(model.market));
  const side = Math.max(4, Math.floor(columns / Math.max(1, searchedNames(space).length)));
  const tiles = space.axes.map(({ values }) => Math.ceil(values.length / side));
  const tileCount = tiles.reduce((product, along) => product * along, 1);
  const order = new Int32Array(count);
  // A thin sample of a huge grid has no neighbours to keep together.
  if (tileCount > count) return order.map((_, candidate) => candidate);
  const axes = [...tiles.keys()].sort((a, b) => tiles[b] - tiles[a]);
  const tileOf = new Int32Array(count);
  const starts = new Int32Array(tileCount + 1);
  for (let candidate = 0; candidate < count; candidate++) {
    let tile = 0;
    for (const axis of axes) tile = tile * tiles[axis] + Math.floor(steps[candidate * width + axis] / side);
    starts[(tileOf[candidate] = tile) + 1]++;
  }
  for (let tile = 1; tile <= tileCount; tile++) starts[tile] += starts[tile - 1];
  for (let candidate = 0; candidate < count; candidate++) order[starts[tileOf[candidate]]++] = candidate;
  return order;
}

/**
 * Cuts `count` like items into batches and runs them, in order of result. Each lane works through its own
 * neighbouring batches, and then takes from the far end of the longest queue left.
 */
export async function inBatches<Result>(
  compute: Compute,
  { count, workEach }: { count: number; workEach: number },
  { signal, progress }: Job,
  run: (from: number, to: number, options: TaskOptions) => Promise<Result>,
): Promise<Result[]> {
  const work = count * workEach;
  const wanted = work <= SMALL_JOB ? 1 : Math.max(4 * compute.lanes, Math.ceil(work / LARGEST_BATCH));
  const batches = Math.min(count, wanted);
  const edge = (batch: number) => Math.floor((batch * count) / batches);
  const queues = Array.from({ length: compute.lanes }, (_, lane) => ({
    next: Math.ceil((lane * batches) / compute.lanes),
    end: Math.ceil(((lane + 1) * batches) / compute.lanes),
  }));
  const results: Result[] = [];
  let done = 0;
  const lanes = queues.map(async (own) => {
    for (;;) {
      const longest = queues.reduce((a, b) => (b.end - b.next > a.end - a.next ? b : a));
      if (longest.next >= longest.end) return;
      const batch = own.next < own.end ? own.next++ : --longest.end;
      results[batch] = await run(edge(batch), edge(batch + 1), { work, signal });
      progress?.(++done / batches);
    }
  });
  try {
    await Promise.all(lanes);
  } finally {
    // After one batch has failed, the other lanes take no more.
    for (const queue of queues) queue.end = 0;
  }
  return results;
}

/** As `inBatches`, over a search's candidates. `members` gives each one's index among them all. */
export function overCandidates<Result>(
  compute: Compute,
  { model, candidates, workEach }: { model: Model; candidates: Candidates; workEach: number },
  job: Job,
  run: (some: Candidates, options: TaskOptions, members: Int32Array) => Promise<Result>,
): Promise<Result[]> {
  const order = tiledOrder(candidates, model);
  return inBatches(compute, { count: candidates.count, workEach }, job, (from, to, options) => {
    const members = order.subarray(from, to);
    return run(someOf(candidates, members), options, members);
  });
}

/** The part of a job from `from` up to `to` of its progress. */
export const phaseOf = ({ signal, progress }: Job, from: number, to: number): Job => ({
  signal,
  progress: (fraction) => progress?.(from + fraction * (to - from)),
});
