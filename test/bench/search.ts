// The search alone, on workers that are running already.
import { join } from "node:path";
import { paceOf } from "#engine/market/pace";
import { listCandidates } from "#engine/search/candidates";
import { spaceOf } from "#engine/search/ranges";
import { Search } from "#engine/search/search";
import { warmBar } from "#engine/search/warm";
import { walkForwardFolds } from "#engine/validation/folds";
import { trainWindows } from "#engine/validation/stitch";
import { createPool } from "#host/pool/pool";
import { DIST } from "../../build/paths.ts";
import { digest } from "../support/markets.ts";
import { strategyOn } from "../support/nodes.ts";
import { REPEATS } from "./measure.ts";

let searches = 0;

/**
 * Bar-candidates a second, best of three after a first run. Like the peers, it keeps its indicators from run
 * to run. Each run has new fold edges, so that no score is reused.
 */
export async function searchRate(series, rule, { ranges, objective = "sharpe" }, workers) {
  const pool = createPool({ workerFile: join(DIST, "worker.cjs"), workers });
  const market = { key: `bench ${searches++}`, series: [series], ...paceOf([series.time]) };
  const model = strategyOn(market, { params: { fast: 10, slow: 210 }, ...rule });
  const candidates = listCandidates(spaceOf({ ranges }, model.params));
  const warm = warmBar({ model, candidates });
  const search = new Search({ model, candidates, warm, rule: { objective, minTrades: 1 } }, pool, digest);
  const took = [];
  for (let run = 0; run <= REPEATS; run++) {
    const folds = walkForwardFolds(series.time, warm + 13 * run, {
      scheme: "rolling",
      folds: 7,
      testRatio: 1 / 3,
      gap: 0,
      maxFolds: 7,
    });
    const tests = folds.map(({ test }) => ({ spans: [test], measure: objective, minTrades: 0 }));
    const start = performance.now();
    await search.scores([...trainWindows(folds, search.rule), ...tests], {
      signal: new AbortController().signal,
    });
    took.push((performance.now() - start) / 1000);
  }
  pool.close();
  return (candidates.count * series.time.length) / Math.min(...took.slice(1));
}
