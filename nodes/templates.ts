import type { Circuit } from "#engine/graph/circuit";
import { FACTOR_PRESETS, STRATEGY_PRESETS } from "./models/presets.ts";

type Step = [id: string, type: string, settings?: Record<string, unknown>, from?: string[]];

/** Each step is wired from those that it names, or else from the one before. */
function template(id: string, title: string, summary: string, steps: Step[]) {
  const circuit: Circuit = {
    format: 1,
    name: title,
    description: summary,
    nodes: steps.map(([node, type, settings = {}]) => ({ id: node, type, settings })),
    edges: steps.flatMap(([to, type, , sources], index) =>
      (sources ?? (type === "data" ? [] : [steps[index - 1][0]])).map((from) => ({ from, to })),
    ),
  };
  return { id, title, summary, circuit };
}

const sample = (id: string, more = {}): Step => ["data", "data", { sample: id, ...more }];

const walked = (ranges: unknown): Step[] => [
  ["optimizer", "optimizer", { ranges }],
  ["walk-forward", "walk-forward"],
];

const FORWARD: Step = ["forward-test", "forward-test"];

const [TREND, BREAKOUT, DIP] = STRATEGY_PRESETS;
const [MOMENTUM] = FACTOR_PRESETS;

const TREND_AND_DIP: Step[] = [
  ["trend", "strategy", TREND.settings, ["data"]],
  ["dip", "strategy", DIP.settings, ["data"]],
];

const comparedOn = (market: string): Step[] => [
  [market, "data", { sample: market }],
  [`${market}-rule`, "strategy", TREND.settings],
  [`${market}-search`, "optimizer", { ranges: TREND.ranges }],
  [`${market}-folds`, "walk-forward"],
];

/** The first is what a new workspace opens. */
export const TEMPLATES = [
  template(
    "trend",
    "Apple trend",
    "The main job in five nodes: a moving-average rule on real prices, walked forward to a sealed holdout.",
    [sample("aapl"), ["strategy", "strategy", TREND.settings], ...walked(TREND.ranges), FORWARD],
  ),
  template(
    "lesson",
    "Lesson: a fine backtest on noise",
    "The Optimizer finds a handsome rule in made-up random prices. The Walk-Forward shows what it is worth.",
    [
      sample("noise"),
      [
        "strategy",
        "strategy",
        {
          long: "lag(change(close, span), delay) > 0",
          short: "lag(change(close, span), delay) < 0",
          params: { span: 20, delay: 10 },
          costBps: 1,
        },
      ],
      ...walked({ span: { from: 2, to: 60, step: 1 }, delay: { from: 0, to: 120, step: 1 } }),
      ["overfitting", "overfitting", {}, ["optimizer"]],
    ],
  ),
  template(
    "stress",
    "A real edge, stress-tested",
    "A made-up market with a planted trend, through all four stress tests.",
    [
      sample("planted-trend"),
      [
        "strategy",
        "strategy",
        { ...TREND.settings, short: "sma(close, fast) < sma(close, slow)", params: { fast: 10, slow: 50 } },
      ],
      ...walked({ fast: [3, 5, 10, 15], slow: [20, 35, 50, 75, 100] }),
      FORWARD,
      ["overfitting", "overfitting", {}, ["optimizer"]],
      ...["window-matrix", "noise-control", "monte-carlo"].map((type): Step => [
        type,
        type,
        {},
        ["walk-forward"],
      ]),
    ],
  ),
  template(
    "stops",
    "Breakout with stops",
    "A Donchian breakout on Google, with a stop set by the average true range.",
    [
      sample("goog"),
      [
        "strategy",
        "strategy",
        {
          ...BREAKOUT.settings,
          stopLoss: "risk * atr(14) / close",
          params: { ...BREAKOUT.settings.params, risk: 2 },
        },
      ],
      ...walked({ ...BREAKOUT.ranges, risk: [1, 2, 3] }),
      FORWARD,
    ],
  ),
  template(
    "universe",
    "One rule, many stocks",
    "A trend rule over four real stocks from one pool, sized by inverse volatility, with a purged cross-check.",
    [
      sample("tech-stocks"),
      ["strategy", "strategy", { ...TREND.settings, sizing: "inverse-volatility" }],
      ...walked(TREND.ranges),
      FORWARD,
      ["purged-k-fold", "purged-k-fold", {}, ["optimizer"]],
    ],
  ),
  template(
    "pair",
    "A pair",
    "Long Microsoft and short IBM while their ratio is unusually low, and the reverse while it is high.",
    [
      sample("tech-stocks", { symbols: ["IBM", "MSFT"] }),
      [
        "strategy",
        "strategy",
        {
          legs: ["MSFT", "IBM"],
          lines: { stretch: 'zscore(close / of("IBM", close), span)' },
          long: "stretch < -entry",
          exitLong: "stretch > 0",
          short: "stretch > entry",
          exitShort: "stretch < 0",
          params: { span: 60, entry: 2 },
        },
      ],
      ...walked({ span: [20, 40, 60, 120], entry: [1, 1.5, 2, 2.5] }),
      FORWARD,
    ],
  ),
  template(
    "factor",
    "Momentum factor",
    "The strongest of forty made-up stocks against the weakest, rebalanced monthly.",
    [
      sample("universe"),
      ["factor", "factor", { ...MOMENTUM.settings, top: 8, bottom: 8 }],
      ...walked(MOMENTUM.ranges),
      FORWARD,
    ],
  ),
  template(
    "hold",
    "Buy and hold",
    "Four real stocks in equal weights, rebalanced quarterly: the yardstick for any rule.",
    [sample("tech-stocks"), ["buy-and-hold", "buy-and-hold", { rebalance: "quarterly" }], FORWARD],
  ),
  template("regime", "Two regimes", "Follow the trend while it is strong, and buy dips while it is not.", [
    sample("aapl"),
    ...TREND_AND_DIP,
    [
      "regime",
      "regime",
      {
        routes: [{ name: "Trending", when: "adx(14) > strong", model: "trend" }],
        otherwise: "dip",
        params: { strong: 25 },
      },
      ["trend", "dip"],
    ],
    FORWARD,
  ]),
  template(
    "portfolio",
    "Two sleeves",
    "A trend rule and a dip rule share one pool, and are searched together.",
    [
      sample("tech-stocks"),
      ...TREND_AND_DIP,
      ["portfolio", "portfolio", { weights: { trend: 0.6, dip: 0.4 } }, ["trend", "dip"]],
      ...walked({ "trend.slow": [50, 100, 200], "dip.dip": [20, 30, 40] }),
      FORWARD,
    ],
  ),
  template(
    "compare",
    "One rule, three markets",
    "The same search walked forward on three real stocks, side by side.",
    [
      ...["aapl", "ibm", "msft"].flatMap(comparedOn),
      ["compare", "compare", {}, ["aapl-folds", "ibm-folds", "msft-folds"]],
    ],
  ),
];
