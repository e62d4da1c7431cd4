import { describe, expect, test } from "vitest";
import { noiseSeries, plantedTrendSeries, universeSeries } from "#engine/market/made-up";
import { loadSample } from "#host/samples/index";
import { prepareSeries } from "#engine/market/prepare";
import { nodeTypes } from "#nodes/registry";
import { modelUnderTest } from "#nodes/replay";
import { TEMPLATES } from "#nodes/templates";
import { marketOf } from "../support/markets.ts";
import { circuitOf, inlineCompute, runNodes } from "../support/nodes.ts";
import { plainRun, plainScores } from "../support/plain.ts";

const RULE = {
  long: "sma(close, fast) > sma(close, slow)",
  short: "sma(close, fast) < sma(close, slow)",
  params: { fast: 5, slow: 50 },
};
const RANGES = { fast: [3, 5, 10], slow: [20, 50, 80] };
const TREND = marketOf(plantedTrendSeries(3, 2500));

const walked = ({ rule = {}, grid = {}, folds = {} } = {}, ...more) =>
  circuitOf([
    ["data", "data"],
    ["rule", "strategy", { ...RULE, ...rule }],
    ["grid", "optimizer", { ranges: RANGES, ...grid }],
    ["folds", "walk-forward", folds],
    ...more,
  ]);

const codes = ({ findings }) => findings.map(({ code }) => code);

test("each fold's winner, rank and the hindsight winner are those of a plain simulation", async () => {
  const { rule, folds } = await runNodes(walked(), { data: TREND });
  const { time } = TREND.series[0];
  const candidates = RANGES.fast.flatMap((fast) => RANGES.slow.map((slow) => ({ fast, slow })));
  const runs = candidates.map((params) => plainRun(rule.output, params).map(({ value }) => value));
  const scoresOn = ({ first, last }) =>
    runs.map((returns) =>
      plainScores(
        returns.slice(time.indexOf(Date.parse(first)), time.indexOf(Date.parse(last)) + 1),
        252,
      )("sharpe"),
    );
  const best = (scores) => scores.indexOf(Math.max(...scores));

  const { result } = folds;
  expect(result.folds).toHaveLength(7);
  for (const { train, test: window, params, inSample, rank } of result.folds) {
    const winner = best(scoresOn(train));
    expect([params, inSample.sharpe]).toEqual([
      candidates[winner],
      expect.closeTo(scoresOn(train)[winner], 9),
    ]);
    expect(rank).toBe(1 + scoresOn(window).filter((score) => score > scoresOn(window)[winner] + 1e-9).length);
  }
  expect(result.hindsight.params).toEqual(
    candidates[best(scoresOn({ first: result.folds[0].test.first, last: result.folds[6].test.last }))],
  );
  expect(
    result.folds.reduce((equity, { outOfSample }) => equity * (1 + outOfSample.totalReturn), 1),
  ).toBeCloseTo(1 + result.stitched.totalReturn, 9);
});

test("an Optimizer and the nodes after it share one pass over the candidates", async () => {
  const compute = inlineCompute();
  await runNodes(
    walked({}, ["purged", "purged-k-fold", {}, ["grid"]]),
    { data: marketOf(noiseSeries(77, 900)) },
    { compute },
  );
  expect(compute.calls.filter(({ task }) => task === "sweep")).toHaveLength(1);
});

test("more trials deflate the same winner further", async () => {
  const deflated = async (trials) =>
    (await runNodes(walked(), { data: marketOf(noiseSeries(5, 1500)) }, { trials })).folds.result.hindsight;
  const [one, many] = [await deflated(1), await deflated(1000)];
  expect(one).toMatchObject({ luckSharpe: 0, deflatedSharpe: one.probabilisticSharpe });
  expect(many.deflatedSharpe).toBeLessThan(one.deflatedSharpe / 2);
});

test("a fold that no candidate can win stays in cash and says so", async () => {
  const { folds, forward } = await runNodes(
    walked({ grid: { minTrades: 1000 } }, ["forward", "forward-test"]),
    { data: TREND },
  );
  expect(folds.result).toMatchObject({
    stitched: { trades: 0, sharpe: 0 },
    satisfaction: null,
    verdict: { outcome: "not enough evidence" },
  });
  expect(codes(folds)).toContain("fold-in-cash");
  expect(forward.error.code).toBe("no-winner");
});

test.each([
  ["no-costs", { rule: { costBps: 0 } }],
  ["raised-fold-cap", { folds: { maxFolds: 20, train: "2 years", test: "6 months" } }],
  ["short-train", { folds: { train: "100 bars", test: "2 years" } }],
  ["short-train", { folds: { testRatio: 2 } }],
  [
    "idle-range",
    { rule: { params: { ...RULE.params, spare: 1 } }, grid: { ranges: { ...RANGES, spare: [1, 2] } } },
  ],
  ["edge-of-range", { grid: { ranges: { slow: [150, 200, 250] } } }],
])("the fix for %s mends it", async (code, settings) => {
  const circuit = walked(settings);
  const finding = async () =>
    Object.values(await runNodes(circuit, { data: TREND }))
      .flatMap(({ findings }) => findings)
      .findLast((one) => one.code === code);
  const { message, fix } = await finding();
  Object.assign(circuit.nodes.find(({ id }) => id === fix.node).settings, fix.settings);
  expect((await finding())?.message).not.toBe(message);
});

test("outside data that ends early is reported", async () => {
  const circuit = circuitOf([
    ["data", "data"],
    ["news", "data"],
    ["rule", "strategy", { long: 'of("NOISE", close) > 0' }, ["data", "news"]],
  ]);
  const codesWith = async (bars) =>
    codes((await runNodes(circuit, { data: TREND, news: marketOf(noiseSeries(1, bars)) })).rule);
  expect([await codesWith(2000), await codesWith(2498)]).toEqual([["stale-outside"], []]);
});

describe("the Forward-Test", () => {
  const MODELS = [
    ["hold", "buy-and-hold", {}, ["data"]],
    ["gate", "regime", { routes: [{ when: "close > sma(close, 20)" }] }, ["rule"]],
    ["purged", "purged-k-fold", {}, ["grid"]],
  ];
  const fedBy = (...sources) => walked({}, ...MODELS, ["forward", "forward-test", {}, sources]);

  test.each([
    [["folds"], "walk-forward", "rule"],
    [["gate"], "regime-routed", "gate"],
    [["grid"], "frozen", "rule"],
    [["rule"], "frozen", "rule"],
    [["hold"], "buy-and-hold", "hold"],
    [["hold", "gate", "grid"], "regime-routed", "gate"],
  ])("behind %j gives %s evidence, and a replay rebuilds its model", async (sources, evidence, model) => {
    const { frozen } = (await runNodes(fedBy(...sources), { data: TREND })).forward;
    expect([frozen.evidence, frozen.model.id]).toEqual([evidence, model]);
    expect(modelUnderTest(fedBy(...sources), "forward", () => TREND)).toEqual(frozen.model);
  });

  test("refuses a Purged K-Fold, and two of equal strength", async () => {
    expect((await runNodes(fedBy("purged"), { data: TREND })).forward.error.message).toContain(
      "trains on bars later",
    );
    expect((await runNodes(fedBy("rule", "grid"), { data: TREND })).forward.error.message).toContain(
      "equally strong",
    );
  });
});

test("the stress tests tell a planted trend from noise, and repeat exactly", async () => {
  const stressed = async (market, lanes) => {
    const tests = [
      ["overfitting", {}],
      ["window-matrix", {}],
      ["noise-control", { shuffles: 40 }],
      ["monte-carlo", {}],
    ];
    const circuit = walked({}, ...tests.map(([type, settings]) => [type, type, settings, ["folds"]]));
    const nodes = await runNodes(circuit, { data: market }, { compute: inlineCompute(lanes) });
    return tests.map(([type]) => nodes[type].result);
  };
  const strong = marketOf(plantedTrendSeries(3, 2500, 0.003));
  const real = await stressed(strong, 1);
  const noise = await stressed(marketOf(noiseSeries(3, 2500)), 1);
  const readings = ([overfitting, matrix, control, resampled]) => [
    overfitting.superiority.pValue < 0.05,
    matrix.passed > 10,
    control.share < 0.05,
    resampled.lossChance < 0.05,
  ];
  expect([readings(real), readings(noise)]).toEqual([Array(4).fill(true), Array(4).fill(false)]);
  expect(await stressed(strong, 3)).toEqual(real);

  const atBreakEven = await runNodes(walked({ grid: { ranges: {} } }, ["cost", "monte-carlo"]), {
    data: TREND,
  });
  const again = await runNodes(
    walked({ rule: { costBps: atBreakEven.cost.result.breakEvenBps }, grid: { ranges: {} } }),
    { data: TREND },
  );
  expect(again.folds.result.stitched.totalReturn).toBeCloseTo(0, 3);
});

test("a score that knows the future has an information coefficient of 1", async () => {
  const series = universeSeries(1, 10, 300).filter(({ time }) => time.length === 300);
  for (const { extras, close } of series)
    extras.set(
      "oracle",
      close.map((price, bar) => close[bar + 1] / price),
    );
  const { factor } = await runNodes(
    circuitOf([
      ["data", "data"],
      ["factor", "factor", { score: "oracle", rebalance: "daily" }],
    ]),
    { data: marketOf(...series) },
  );
  const [{ figures }, { lines }] = (await factor.sections.find(({ id }) => id === "factor").view({})).blocks;
  expect(figures[0].value).toBe(1);
  expect(lines[0].values).toEqual(lines[0].values.toSorted());
});

test("the templates use every node type", () => {
  const used = new Set(TEMPLATES.flatMap(({ circuit }) => circuit.nodes.map(({ type }) => type)));
  expect(used).toEqual(new Set(nodeTypes.map(({ type }) => type)));
});

test.each(TEMPLATES)(
  "the template $id runs, and each chart's columns are as long as its times",
  async ({ circuit }) => {
    const markets = {};
    for (const { id, settings } of circuit.nodes.filter(({ type }) => type === "data")) {
      const series = loadSample(settings.sample).filter(
        ({ name }) => settings.symbols?.includes(name) ?? true,
      );
      markets[id] = marketOf(...series.map((raw) => prepareSeries(raw, true)));
    }
    for (const node of Object.values(await runNodes(circuit, markets))) {
      expect(node.error ?? node.reason).toBeUndefined();
      expect(
        JSON.stringify(node.result, (_, value) =>
          typeof value === "number" && !Number.isFinite(value) ? "not finite" : value,
        ),
      ).not.toContain("not finite");
      const blocks = (await Promise.all(node.sections.map((section) => section.view({})))).flatMap(
        (view) => view.blocks,
      );
      for (const { time, lines } of blocks.filter(({ kind }) => kind === "time-chart")) {
        expect(lines.map(({ values }) => values.length)).toEqual(lines.map(() => time.length));
      }
    }
  },
);
