import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runPlan } from "#engine/book/run";
import { knownBars } from "#engine/market/join";
import { DAY } from "#engine/market/time";
import { compile } from "#engine/plan/compile";
import { targetsAt } from "#engine/plan/plan";
import { measureSizes } from "#engine/validation/sizing";
import { FIRST_DAY, keepBars, marketOf, seriesOf, withOtherPrices } from "../../support/markets.ts";
import { buildModel, strategyOn } from "../../support/nodes.ts";
import { BARS, randomMarket, randomStrategy } from "../../support/random-model.ts";

const planFor = (model, sizes = null) => compile(model, [], sizes).plan(model.params);
const targets = (model, bar, sizes = null) => [
  ...targetsAt(planFor(model, sizes), bar, model.market.series.length),
];
const returnsOf = (model) => [...runPlan(model, planFor(model), 0).returns];
const near = (values) => values.map((value) => expect.closeTo(value, 10));
const steady = (name, price, bars = 70) => seriesOf(name, Array(bars).fill(price));

describe("a universe", () => {
  test("splits the pool among the symbols listed so far", () => {
    const model = strategyOn(
      marketOf(
        steady("A", 1),
        keepBars(steady("B", 1), (bar) => bar >= 5),
      ),
      { long: "close > 0" },
    );
    expect([targets(model, 5), targets(model, 6)]).toEqual([
      [1, 0],
      [0.5, 0.5],
    ]);
  });

  test("closes a symbol after ten silent days", () => {
    const model = strategyOn(marketOf(steady("A", 1, 20), steady("B", 1, 5)), {
      long: "close > 0",
      costBps: 100,
    });
    expect(returnsOf(model).flatMap((value, bar) => (value ? [[bar, value]] : []))).toEqual([
      near([1, -0.01]),
      near([15, -0.005]),
    ]);
  });

  test("never fills at a close older than the decision", () => {
    // The coin jumps while the stock is shut, and the stock follows when it opens.
    const stock = keepBars(seriesOf("STOCK", [1, 1, 1, 1, 2, 2]), (bar) => bar !== 2 && bar !== 3);
    const market = marketOf(seriesOf("COIN", [1, 1, 2, 2, 2, 2]), stock);
    const models = [strategyOn(market, { long: "close > 0", costBps: 0 })];
    const gate = buildModel("regime", { routes: [{ when: "close > 1" }], gauge: "COIN" }, { models });
    expect(returnsOf(gate)).toEqual([0, 0, 0, 0, 0, 0]);
  });
});

describe("a factor", () => {
  const market = marketOf(steady("A", 3), steady("B", 5), steady("C", 3), steady("D", 1), steady("E", 1));
  const factor = (settings) => buildModel("factor", { score: "close", ...settings }, { market });

  test("breaks ties by name and splits the gross between its legs", () => {
    expect(targets(factor({ top: 2, bottom: 1, gross: 2 }), 1)).toEqual([0.5, 0.5, 0, 0, -1]);
  });

  test("is flat with too few scored symbols", () => {
    expect(targets(factor({ top: 4, bottom: 2 }), 40)).toEqual([0, 0, 0, 0, 0]);
  });

  test("ranks at the close of each period's first bar", () => {
    const late = factor({ score: "lag(close, 3)", top: 1 });
    expect([targets(late, 31), targets(late, 32)]).toEqual([
      [0, 0, 0, 0, 0],
      [0, 1, 0, 0, 0],
    ]);
  });
});

test("buy and hold drifts, unless it is rebalanced", () => {
  const market = marketOf(seriesOf("A", [1, 2, 4]), seriesOf("B", [1, 1, 1]));
  const held = (rebalance) => returnsOf(buildModel("buy-and-hold", { rebalance, costBps: 0 }, { market }));
  expect([held("never"), held("daily")]).toEqual([near([0, 0.5, 2 / 3]), near([0, 0.5, 0.5])]);
});

test("a pair is long one leg and short the other, and stops on their ratio", () => {
  const market = marketOf(seriesOf("A", [10, 10, 10, 10]), seriesOf("B", [5, 5, 6, 9]));
  const pair = strategyOn(market, {
    legs: ["A", "B"],
    long: 'close / of("B", close) > 1',
    stopLoss: 0.1,
    costBps: 0,
  });
  expect(targets(pair, 1)).toEqual([0.5, -0.5]);
  expect(returnsOf(pair)).toEqual(near([0, 0, -0.1, 0]));
});

describe("outside data", () => {
  const clock = (barLength, ...times) => ({ barLength, time: Float64Array.from(times, Date.parse) });
  const days = clock(DAY, "2020-01-30", "2020-01-31", "2020-02-01", "2020-02-02");

  test("a month is known only once it has ended and its delay has passed", () => {
    const months = clock(30 * DAY, "2019-12-01", "2020-01-01", "2020-02-01");
    expect([...knownBars(days, months, 0)]).toEqual([0, 1, 1, 1]);
    expect([...knownBars(days, months, 2 * DAY)]).toEqual([0, 0, 0, 1]);
  });

  test("an hour cannot read the close of its own day", () => {
    expect([
      ...knownBars(clock(DAY / 24, "2020-01-31T00:00Z", "2020-01-31T22:00Z", "2020-01-31T23:00Z"), days, 0),
    ]).toEqual([0, 0, 1]);
  });

  test("a month stamped at its end cannot read the next month's days", () => {
    expect([...knownBars(clock(30 * DAY, "2020-01-31"), days, 0)]).toEqual([1]);
  });

  test("a rule acts on it after the delay", () => {
    const outside = [{ market: marketOf(seriesOf("NEWS", [1, 1, 9, 9, 9, 9])), delay: 2 * DAY }];
    const model = buildModel(
      "strategy",
      { long: 'of("NEWS", close) > 5' },
      { market: marketOf(steady("A", 1, 6)), outside },
    );
    expect([targets(model, 4), targets(model, 5)]).toEqual([[0], [1]]);
  });
});

describe("a portfolio", () => {
  const market = marketOf(
    seriesOf("A", [
      [100, 100, 100, 100],
      [100, 100, 100, 100],
      [100, 100, 80, 80],
    ]),
  );
  const sleeves = (long) =>
    buildModel(
      "portfolio",
      {},
      {
        models: [
          strategyOn(market, long, "up"),
          strategyOn(market, { short: "close > 0", costBps: long.costBps }, "down"),
        ],
      },
    );

  test("nets its sleeves before costs", () => {
    expect(returnsOf(sleeves({ long: "close > 0", costBps: 100 }))).toEqual([0, 0, 0]);
  });

  test("keeps one sleeve's position when another is stopped out", () => {
    expect(returnsOf(sleeves({ long: "close > 0", stopLoss: 0.1, costBps: 0 }))).toEqual(
      near([0, 0, 0.5 * -0.1 + 0.5 * 0.2]),
    );
  });

  test("with one sleeve, or an open gate, it is that model", () => {
    const property = fc.property(randomMarket, randomStrategy, (random, settings) => {
      const models = [strategyOn(random, settings)];
      const gate = { routes: [{ when: "close > 0" }], gauge: random.series[0].name };
      expect(returnsOf(buildModel("portfolio", {}, { models }))).toEqual(returnsOf(models[0]));
      expect(returnsOf(buildModel("regime", gate, { models }))).toEqual(returnsOf(models[0]));
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

test("a regime follows the first route that is true, from the next bar", () => {
  const market = marketOf(seriesOf("A", [1, 5, 9, 1]));
  const models = [
    strategyOn(market, { long: "close > 0" }, "up"),
    strategyOn(market, { short: "close > 0" }, "down"),
  ];
  const regime = buildModel(
    "regime",
    {
      routes: [
        { when: "close > 8", model: "down" },
        { when: "close > 4", model: "up" },
      ],
    },
    { models },
  );
  expect([1, 2, 3, 4].flatMap((bar) => targets(regime, bar))).toEqual([0, 1, -1, 0]);
});

describe("sizing", () => {
  const swing = (name, size) =>
    seriesOf(
      name,
      Array.from({ length: 41 }, (_, bar) => 100 * (bar % 2 ? 1 + size : 1)),
      FIRST_DAY,
    );
  const market = marketOf(swing("CALM", 0.001), swing("WILD", 0.003));
  const sized = (settings) => {
    const model = buildModel("buy-and-hold", { costBps: 0, ...settings }, { market });
    return targets(model, 5, measureSizes(model, {}, [{ from: 1, to: 41 }]));
  };

  test("inverse volatility puts more in the calmer symbol", () => {
    expect(sized({ sizing: "inverse-volatility" })).toEqual([
      expect.closeTo(0.75, 2),
      expect.closeTo(0.25, 2),
    ]);
  });

  test("a volatility target levers up to its cap", () => {
    const volatility = 0.002 * Math.sqrt(365);
    expect(sized({ sizing: "volatility-target", targetVolatility: 1.5 * volatility })[0]).toBeCloseTo(
      0.75,
      1,
    );
    expect(sized({ sizing: "volatility-target", targetVolatility: 1, maxLeverage: 3 })).toEqual(
      near([1.5, 1.5]),
    );
  });
});

test("no model's return on a bar, or target for the next, rests on a later bar", () => {
  const everyModel = (market, settings) => {
    const [first, second = first] = market.series.map(({ name }) => name);
    const rule = strategyOn(market, settings);
    const reader = strategyOn(
      market,
      { long: `close > of("${second}", sma(close, 5))`, fill: settings.fill },
      "reader",
    );
    return [
      rule,
      reader,
      ...(second === first ? [] : [strategyOn(market, { ...settings, legs: [first, second] })]),
      buildModel(
        "factor",
        { score: "change(close, 5)", top: 1, rebalance: "weekly", fill: settings.fill },
        { market },
      ),
      buildModel("buy-and-hold", { rebalance: "weekly" }, { market }),
      buildModel(
        "regime",
        { routes: [{ when: "close > sma(close, 9)" }], otherwise: "reader", gauge: second },
        { models: [rule, reader] },
      ),
      buildModel("portfolio", {}, { models: [rule, reader] }),
    ];
  };
  const property = fc.property(
    randomMarket,
    randomStrategy,
    fc.integer({ min: 30, max: BARS - 5 }),
    (market, settings, cut) => {
      const changedAt = (series) => series.time.filter((time) => time < FIRST_DAY + cut * DAY).length;
      const other = marketOf(
        ...market.series.map((series, seed) => withOtherPrices(series, changedAt(series), seed)),
      );
      const changed = everyModel(other, settings);
      everyModel(market, settings).forEach((model, index) => {
        const bars = Math.min(cut, Math.max(...model.market.series.map(changedAt)));
        expect(returnsOf(changed[index]).slice(0, bars)).toEqual(returnsOf(model).slice(0, bars));
        expect(targets(changed[index], bars)).toEqual(targets(model, bars));
      });
    },
  );
  fc.assert(property, { seed: 6, numRuns: 80 });
});
