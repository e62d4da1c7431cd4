import { type Metrics, metricsOf } from "../book/metrics.ts";
import { runPlan } from "../book/run.ts";
import type { Params } from "../formula/syntax.ts";
import type { Model } from "../plan/model.ts";
import { planOf, type Schedule, type Stint } from "../plan/schedule.ts";
import type { Rule } from "../search/pick.ts";
import type { Window } from "../search/sweep.ts";
import { mean, variance } from "../statistics/summary.ts";
import { fit, type Track, trackOf } from "./backtest.ts";
import { type Fold, stitchedSpans } from "./folds.ts";
import { measureSizes } from "./sizing.ts";

export interface Chosen {
  model: Model;
  folds: Fold[];
  /** Null where no candidate could win, so that the fold stays in cash. */
  winners: (Params | null)[];
}

export interface Stitched extends Track {
  stints: Stint[];
  folds: { inSample: Metrics | null; outOfSample: Metrics }[];
  /** The means of the winners' figures on their train windows. */
  inSample: { sharpe: number | null; annualReturn: number | null };
  efficiency: number | null;
  stability: number;
}

export const trainWindows = (folds: Fold[], { objective, minTrades }: Rule): Window[] =>
  folds.map(({ train }) => ({ spans: train, measure: objective, minTrades }));

/** Each fold's winner, sized on its train window, for its test window. */
export function scheduleOf({ model, folds, winners }: Chosen): Schedule {
  const stints = folds.flatMap(({ train, test }, fold) => {
    const params = winners[fold];
    return params ? [{ params, sizes: measureSizes(model, params, train), span: test }] : [];
  });
  return { model, stints, start: folds[0].test.from };
}

function meanOf(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  return known.length > 0 ? mean(known) : null;
}

function stabilityOf(sharpes: number[]): number {
  const average = mean(sharpes);
  return average > 0 ? Math.max(0, 1 - Math.sqrt(variance(sharpes)) / average) : 0;
}

/** Splices the winners' plans and runs one book over them. */
export function stitch(chosen: Chosen): Stitched {
  const { model, winners } = chosen;
  const schedule = scheduleOf(chosen);
  const run = runPlan(model, planOf(schedule), schedule.start);
  const track = trackOf(run, stitchedSpans(chosen.folds), model);
  let isRuined = false;
  const folds = chosen.folds.map(({ train, test }, fold) => {
    const params = winners[fold];
    const outOfSample = metricsOf(run, isRuined ? [] : [test], model.market.barsPerYear);
    isRuined ||= outOfSample.ruined;
    return { inSample: params && fit({ model, params, spans: train }).metrics, outOfSample };
  });
  const inSample = {
    sharpe: meanOf(folds.map((fold) => fold.inSample?.sharpe)),
    annualReturn: meanOf(folds.map((fold) => fold.inSample?.annualReturn)),
  };
  const [earned, fitted] = [track.metrics.annualReturn, inSample.annualReturn];
  return {
    ...track,
    stints: schedule.stints,
    folds,
    inSample,
    efficiency: earned !== null && fitted !== null && fitted > 0 ? earned / fitted : null,
    stability: stabilityOf(folds.flatMap(({ outOfSample }) => outOfSample.sharpe ?? [])),
  };
}
