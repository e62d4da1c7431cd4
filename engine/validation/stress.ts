// The stress tests' work, in pieces that workers can share.
import { benchmarkRun } from "../book/benchmark.ts";
import { Book } from "../book/book.ts";
import { type Metrics, metricsOf } from "../book/metrics.ts";
import { runPlan } from "../book/run.ts";
import { ROW } from "../book/sums.ts";
import { frameOf, placesAmong } from "../market/frame.ts";
import type { Series } from "../market/series.ts";
import { shuffleSeries } from "../market/shuffle.ts";
import type { Span } from "../market/time.ts";
import { unionOfTimes } from "../market/union.ts";
import { compile } from "../plan/compile.ts";
import { mapMarkets, marketsOf, type Model } from "../plan/model.ts";
import { planOf, type Schedule } from "../plan/schedule.ts";
import { type Candidates, paramsAt, searchedNames } from "../search/candidates.ts";
import { type Rule, winnerOf } from "../search/pick.ts";
import { byWindow, sweep } from "../search/sweep.ts";
import { drawBlocks } from "../statistics/bootstrap.ts";
import { seededRandom, shuffledOrder } from "../statistics/random.ts";
import { createSuperiority, type SuperiorityState } from "../statistics/superiority.ts";
import { type Fold, stitchedSpans } from "./folds.ts";
import { scheduleOf, trainWindows } from "./stitch.ts";

/** Every symbol's bars are moved in one order, so symbols that move together still do. */
export function shuffleModel(model: Model, seed: number): Model {
  const all = [...new Set(marketsOf(model).flatMap(({ series }) => series))];
  const calendar = unionOfTimes(all.map(({ time }) => time));
  const order = shuffledOrder(calendar.length, seededRandom(seed));
  const shuffle = (series: Series): Series => {
    const own = new Int32Array(calendar.length);
    const places = placesAmong(calendar, series.time);
    for (let bar = 0; bar < series.time.length; bar++) own[places ? places[bar] : bar] = bar;
    const moved = new Int32Array(series.time.length - 1);
    for (let i = 0, length = 0; i < order.length; i++) if (own[order[i]] > 0) moved[length++] = own[order[i]];
    return shuffleSeries(series, moved);
  };
  const shuffled = new Map(all.map((series) => [series, shuffle(series)]));
  const mark = `~${seed} ${calendar.length}`;
  return mapMarkets(model, (market) => ({
    ...market,
    key: market.key + mark,
    origin: market.key + mark,
    series: market.series.flatMap((series) => shuffled.get(series) ?? []),
  }));
}

/** The stitched Sharpe ratio of the whole search and walk-forward on each shuffled market. */
export function noiseSharpes(input: {
  model: Model;
  candidates: Candidates;
  rule: Rule;
  folds: Fold[];
  seeds: number[];
}): number[] {
  const { candidates, rule, folds } = input;
  return input.seeds.map((seed) => {
    const model = shuffleModel(input.model, seed);
    const winners = byWindow(
      sweep({ model, candidates, windows: trainWindows(folds, rule) }),
      candidates.count,
    ).map((scores) => {
      const winner = winnerOf(scores, candidates, rule);
      return winner < 0 ? null : paramsAt(candidates, winner);
    });
    const schedule = scheduleOf({ model, folds, winners });
    return (
      metricsOf(
        runPlan(model, planOf(schedule), schedule.start),
        stitchedSpans(folds),
        model.market.barsPerYear,
      ).sharpe ?? 0
    );
  });
}

/** Some candidates' part of Hansen's test, against buy-and-hold. */
export function superiority(input: {
  model: Model;
  candidates: Candidates;
  warm: number;
  draws: number;
  seed: number;
}): SuperiorityState {
  const { model, candidates, warm } = input;
  const frame = frameOf(model.market);
  const held = benchmarkRun(frame, warm).returns;
  const excess = new Float64Array(frame.bars - warm);
  const test = createSuperiority(drawBlocks(excess.length, input.draws, input.seed));
  const planner = compile(model, searchedNames(candidates.space));
  const book = new Book(frame, model.execution, { keepReturns: true });
  const [edges, sums, params] = [[0, frame.bars], new Float64Array(ROW), { ...candidates.space.fixed }];
  for (let candidate = 0; candidate < candidates.count; candidate++) {
    book.run(planner.plan(paramsAt(candidates, candidate, params)), edges, sums);
    for (let bar = warm; bar < frame.bars; bar++) excess[bar - warm] = book.returns[bar] - held[bar];
    test.add(excess);
  }
  return test.state();
}

const DEAREST = 0.25;
const COST_STEPS = 20;

export interface CostCurve {
  /** The cost a side at which the total return falls to zero. Null if it is still a gain at 25%, or never traded. */
  breakEven: number | null;
  points: { cost: number; metrics: Metrics }[];
}

/** The same trades at other costs. */
export function costCurve({ schedule, spans }: { schedule: Schedule; spans: Span[] }): CostCurve {
  const { market, execution } = schedule.model;
  const plan = planOf(schedule);
  const at = (cost: number) =>
    metricsOf(
      runPlan({ market, execution: { ...execution, cost } }, plan, schedule.start),
      spans,
      market.barsPerYear,
    );
  const gains = (cost: number) => (at(cost).totalReturn ?? Infinity) > 0;
  let [low, high] = [0, gains(0) ? DEAREST : 0];
  const survives = gains(high) || at(0).trades === 0;
  while (!survives && high - low > 1e-7) {
    const middle = (low + high) / 2;
    if (gains(middle)) low = middle;
    else high = middle;
  }
  const top = Math.min(DEAREST, Math.max(1.25 * high, 2 * execution.cost, 0.001));
  const costs = Array.from({ length: COST_STEPS + 1 }, (_, step) => (top * step) / COST_STEPS);
  return { breakEven: survives ? null : high, points: costs.map((cost) => ({ cost, metrics: at(cost) })) };
}
