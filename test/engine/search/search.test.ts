import { expect, test } from "vitest";
import { cutSeries } from "#engine/market/cut";
import { listCandidates } from "#engine/search/candidates";
import { spaceOf } from "#engine/search/ranges";
import { Search } from "#engine/search/search";
import { sweep } from "#engine/search/sweep";
import { warmBar } from "#engine/search/warm";
import { digest, marketOf, randomSeries } from "../../support/markets.ts";
import { inlineCompute, strategyOn } from "../../support/nodes.ts";

const RULE = { long: "sma(close, fast) > sma(close, slow)", params: { fast: 5, slow: 50 } };
const RANGES = { fast: { from: 2, to: 30, step: 1 }, slow: { from: 40, to: 3000, step: 40 } };
const window = (from, to) => ({ spans: [{ from, to }], measure: "sharpe", minTrades: 1 });
const job = { signal: new AbortController().signal };

function searchOn(market, compute) {
  const model = strategyOn(market, RULE);
  const candidates = listCandidates(spaceOf({ ranges: RANGES }, model.params));
  return new Search({ model, candidates, rule: {}, warm: warmBar({ model, candidates }) }, compute, digest);
}

const simulated = (compute) => compute.calls.reduce((sum, { input }) => sum + input.candidates.count, 0);

test.each([1, 2, 7])(
  "%i lanes give the scores of one plain pass, with each candidate simulated once",
  async (lanes) => {
    const compute = inlineCompute(lanes);
    const search = searchOn(marketOf(randomSeries("A", lanes, 20_000, 0.01)), compute);
    const windows = [window(3000, 9000), window(9000, 20_000)];
    const scores = await Promise.all(windows.map((one) => search.scores([one], job)));
    expect(search.warm).toBe(3000);
    expect(compute.calls.length).toBeGreaterThan(lanes);
    expect(simulated(compute)).toBe(search.candidates.count);
    expect(scores.flatMap(([own]) => [...own])).toEqual([
      ...sweep({ model: search.model, candidates: search.candidates, windows }),
    ]);
  },
);

test("a rewound anchor reuses earlier work, and scores as a fresh market does", async () => {
  const series = randomSeries("A", 11, 9000, 0.01);
  const cut = (bars) => marketOf(cutSeries(series, series.time[bars]));
  await searchOn({ ...cut(8000), origin: "one file" }, inlineCompute()).scores([window(3000, 5000)], job);

  const compute = inlineCompute();
  const rewound = searchOn({ ...cut(6003), origin: "one file" }, compute);
  await rewound.scores([window(3000, 5000)], job);
  expect(simulated(compute)).toBe(0);
  const fresh = searchOn(cut(6003), inlineCompute());
  expect(await rewound.scores([window(4000, 6003)], job)).toEqual(
    await fresh.scores([window(4000, 6003)], job),
  );
});

test("a candidate that is never warm is named", () => {
  expect(() => searchOn(marketOf(randomSeries("A", 1, 500)), inlineCompute())).toThrow(
    /fast 2, slow 520.*never warm in the 500 bars/,
  );
});
