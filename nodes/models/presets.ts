// Presets are ordinary settings. Each comes with ranges that are sensible on daily bars.
export const STRATEGY_PRESETS = [
  {
    name: "Moving-average trend",
    settings: { long: "sma(close, fast) > sma(close, slow)", params: { fast: 10, slow: 100 } },
    ranges: { fast: [3, 5, 10, 15, 20], slow: { from: 25, to: 125, step: 25 } },
  },
  {
    name: "Donchian breakout",
    settings: {
      long: "close > lag(highest(high, entry), 1)",
      exitLong: "close < lag(lowest(low, exit), 1)",
      params: { entry: 55, exit: 20 },
    },
    ranges: { entry: [20, 35, 55, 80, 120], exit: [10, 20, 35, 55] },
  },
  {
    name: "RSI dip",
    settings: {
      long: "rsi(close, period) < dip and close > sma(close, 200)",
      exitLong: "rsi(close, period) > 70",
      params: { period: 4, dip: 30 },
    },
    ranges: { period: [2, 3, 4, 6, 10], dip: { from: 10, to: 40, step: 5 } },
  },
  {
    name: "Bollinger reversion",
    settings: {
      long: "close < bollingerLower(close, period, width)",
      exitLong: "close > sma(close, period)",
      params: { period: 20, width: 2 },
    },
    ranges: { period: [10, 15, 20, 30, 50], width: { from: 1, to: 2.5, step: 0.5 } },
  },
  {
    name: "MACD",
    settings: { long: "macdHist(close, fast, slow, 9) > 0", params: { fast: 12, slow: 26 } },
    ranges: { fast: [6, 9, 12, 18], slow: [20, 26, 40, 60] },
  },
  {
    name: "Time-series momentum",
    settings: { long: "change(close, span) > 0", short: "change(close, span) < 0", params: { span: 126 } },
    ranges: { span: { from: 21, to: 252, step: 21 } },
  },
];

export const FACTOR_PRESETS = [
  {
    name: "Momentum",
    settings: { score: "lag(close, skip) / lag(close, span) - 1", params: { span: 252, skip: 21 } },
    ranges: { span: [63, 126, 189, 252], skip: [0, 5, 21] },
  },
  {
    name: "Low volatility",
    settings: { score: "-stdev(change(close, 1), span)", params: { span: 126 } },
    ranges: { span: [21, 63, 126, 252] },
  },
  {
    name: "Short-term reversal",
    settings: { score: "-change(close, span)", params: { span: 5 }, rebalance: "weekly" },
    ranges: { span: [3, 5, 10, 21] },
  },
];
