// Runs a search over folds. Walk-Forward, Purged K-Fold and Window Matrix differ only in their folds.
import { paramsAt } from "#engine/search/candidates";
import { rankOf, winnerOf } from "#engine/search/pick";
import type { Search } from "#engine/search/search";
import type { Fold } from "#engine/validation/folds";
import { trainWindows } from "#engine/validation/stitch";
import type { Judged } from "#engine/validation/verdict";
import { calendarOf } from "#engine/market/frame";
import { isoTime, type Span } from "#engine/market/time";
import type { FoldSpans } from "#engine/view/blocks";
import type { Params } from "#engine/formula/syntax";
import type { Context } from "../define.ts";
import { timeSpan } from "../views/curves.ts";
import { workOfRuns } from "../work.ts";

/** It takes what the Optimizer declares, before the Optimizer has a winner. */
export const searchPort = {
  label: "Search",
  accepts: ["search"],
  early: true,
  refuses: {
    model:
      "This node takes the ranges that an Optimizer declares. Put an Optimizer between them, with no ranges if there is nothing to search.",
  },
} as const;

export const walkPort = {
  label: "Folds",
  accepts: ["walk-forward"],
  refuses: {
    diagnostic: "A Purged K-Fold trains on later bars, so nothing can build on it. Wire a Walk-Forward here.",
  },
} as const;

export interface Walked {
  search: Search;
  folds: Fold[];
  /** Each fold's winning candidate, or -1. */
  picks: number[];
  winners: (Params | null)[];
  judged: Judged;
}

export async function walk(search: Search, folds: Fold[], context: Context<unknown>): Promise<Walked> {
  const { model, candidates, rule } = search;
  const picks = (await search.scores(trainWindows(folds, rule), context)).map((scores) =>
    winnerOf(scores, candidates, rule),
  );
  const winners = picks.map((pick) => (pick < 0 ? null : paramsAt(candidates, pick)));
  const options = { work: workOfRuns(model, 2 * folds.length), signal: context.signal };
  return {
    search,
    folds,
    picks,
    winners,
    judged: await context.services.compute.run("judge", { model, folds, winners }, options),
  };
}

export interface Ranked extends Walked {
  /** Where each winner came among all candidates on its test window. */
  ranks: (number | null)[];
}

export async function rankedWalk(search: Search, folds: Fold[], context: Context<unknown>): Promise<Ranked> {
  const tests = folds.map(({ test }) => ({ spans: [test], measure: search.rule.objective, minTrades: 0 }));
  const [walked, scores] = await Promise.all([walk(search, folds, context), search.scores(tests, context)]);
  return {
    ...walked,
    ranks: walked.picks.map((pick, fold) => (pick < 0 ? null : rankOf(scores[fold], pick))),
  };
}

export const winnerChanges = ({ picks }: Walked): number =>
  picks.filter((pick, fold) => fold > 0 && pick !== picks[fold - 1]).length;

/** The part of the report that any walk has. */
export function resultOf(ranked: Ranked) {
  const { search, folds, winners, ranks, judged } = ranked;
  const time = calendarOf(search.model.market);
  const dates = (spans: Span[]) => ({
    first: isoTime(time[spans[0].from]),
    last: isoTime(time[spans[spans.length - 1].to - 1]),
  });
  const { metrics: stitched, benchmark, efficiency, stability, survival, interval } = judged;
  return {
    folds: folds.map(({ train, test }, fold) => ({
      train: dates(train),
      test: dates([test]),
      params: winners[fold],
      sizes: judged.stints.find(({ span }) => span.from === test.from)?.sizes ?? undefined,
      ...judged.folds[fold],
      rank: ranks[fold],
    })),
    stitched,
    benchmark: benchmark.metrics,
    efficiency,
    stability,
    survival,
    sharpeInterval: interval,
    winnerChanges: winnerChanges(ranked),
  };
}

export function foldSpansOf({ search, folds }: Walked): FoldSpans[] {
  const { market } = search.model;
  const inTime = (span: Span) => timeSpan(calendarOf(market), span, market.barLength);
  return folds.map(({ train, test, dropped }) => ({
    train: train.map(inTime),
    test: inTime(test),
    dropped: dropped.map(inTime),
  }));
}
