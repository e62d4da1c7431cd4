import { DELISTED, endsInsideBar, RUIN, STILL_OPEN, type Trade } from "#engine/book/journal";
import { symbolsOf } from "#engine/market/derive";
import { calendarOf } from "#engine/market/frame";
import type { Market } from "#engine/market/series";
import { BOTH_TOUCHED, SIGNAL, STOP, TAKE_PROFIT, TIME_UP, TRAILING_STOP } from "#engine/plan/plan";
import type { Model } from "#engine/plan/model";
import type { Dealings, Trading } from "#engine/validation/backtest";
import type { Block, FiguresBlock, Mark, TableBlock } from "#engine/view/blocks";
import { figure } from "./pieces.ts";

const EXITS: Record<number, { reason: string; mark?: Mark["kind"] }> = {
  [SIGNAL]: { reason: "signal", mark: "exit" },
  [TIME_UP]: { reason: "time up", mark: "exit" },
  [STOP]: { reason: "stop", mark: "stop" },
  [TRAILING_STOP]: { reason: "trailing stop", mark: "stop" },
  [TAKE_PROFIT]: { reason: "target", mark: "target" },
  [BOTH_TOUCHED]: { reason: "stop, target touched too", mark: "both-touched" },
  [DELISTED]: { reason: "delisted", mark: "exit" },
  [RUIN]: { reason: "ruin", mark: "stop" },
  [STILL_OPEN]: { reason: "still open" },
};

/** The bars whose prices a trade was filled at. A fill at the close is booked on the bar after it. */
function fillBars({ entryBar, exitBar, cause }: Trade, { execution }: Model): [entry: number, exit: number] {
  const early = execution.fill === "close" ? 1 : 0;
  return [entryBar - early, endsInsideBar(cause) ? exitBar : exitBar - early];
}

export function marksOf(trades: Trade[], model: Model, symbol: number): Mark[] {
  const time = calendarOf(model.market);
  return trades
    .filter((trade) => trade.symbol === symbol)
    .flatMap((trade): Mark[] => {
      const [entry, exit] = fillBars(trade, model);
      const opened: Mark = {
        time: time[entry],
        price: trade.entryPrice,
        kind: trade.side > 0 ? "buy" : "sell",
      };
      const kind = EXITS[trade.cause].mark;
      return kind ? [opened, { time: time[exit], price: trade.exitPrice, kind }] : [opened];
    });
}

export function tradesTable(trades: Trade[], model: Model, title: string): TableBlock {
  const time = calendarOf(model.market);
  const names = symbolsOf(model.market);
  return {
    kind: "table",
    id: "trades",
    title,
    columns: [
      { label: "Symbol", unit: "text" },
      { label: "Side", unit: "text" },
      { label: "Entered", unit: "time" },
      { label: "Entry price", unit: "number" },
      { label: "Exited", unit: "time" },
      { label: "Exit price", unit: "number" },
      { label: "Bars", unit: "count" },
      { label: "Reason", unit: "text" },
      {
        label: "Cost, bps",
        unit: "ratio",
        help: "Fees, slippage and interest, in hundredths of a percent of the equity at entry.",
      },
      {
        label: "Return",
        unit: "change",
        shaded: true,
        help: "Its profit after costs, as a share of the whole equity at entry.",
      },
      {
        label: "Profit",
        unit: "change",
        help: "Its profit as a share of the starting equity. These add up to the total return.",
      },
    ],
    rows: trades.map((trade) => {
      const [entry, exit] = fillBars(trade, model);
      const { symbol, side, entryPrice, exitPrice, cause, cost, profit, equityAtEntry, carried } = trade;
      const margin = Math.max(10, Math.ceil((exit - entry) / 2));
      return {
        // prettier-ignore
        cells: [names[symbol], (side > 0 ? "long" : "short") + (carried ? ", carried in" : ""), time[entry], entryPrice, time[exit], exitPrice,
          exit - entry, EXITS[cause].reason, (1e4 * cost) / equityAtEntry, profit / equityAtEntry, profit],
        span: { from: time[Math.max(0, entry - margin)], to: time[Math.min(time.length - 1, exit + margin)] },
        chosen: names.length > 1 ? { symbol: names[symbol] } : undefined,
      };
    }),
  };
}

export const tradingBlock = (trading: Trading): FiguresBlock => ({
  kind: "figures",
  title: "Trading",
  figures: [
    figure("Win rate", trading.winRate, "share", "The share of trades that made money after costs."),
    figure(
      "Profit factor",
      trading.profitFactor,
      "ratio",
      "What the winning trades made ÷ what the losing ones lost.",
    ),
    figure("Exposure", trading.exposure, "share", "The share of bars with a position."),
    figure("Turnover a year", trading.turnover, "multiple", "How many times the equity is traded in a year."),
    figure(
      "Both touched",
      trading.bothTouched,
      "count",
      "Bars that touched both the stop and the target. Each was taken as a stop.",
    ),
  ],
});

const MOST_LINES = 7;

export function holdingsBlocks({ trades, snapshots }: Dealings, market: Market): Block[] {
  const calendar = calendarOf(market);
  const symbols = market.series.map(({ name }, symbol) => ({ name, symbol, trades: 0, profit: 0, cost: 0 }));
  for (const { symbol, profit, cost } of trades) {
    symbols[symbol].trades++;
    symbols[symbol].profit += profit;
    symbols[symbol].cost += cost;
  }
  const total = symbols.reduce((sum, { profit }) => sum + profit, 0);
  const traded = symbols.filter((one) => one.trades > 0).sort((a, b) => b.profit - a.profit);
  const largest = traded.toSorted((a, b) => Math.abs(b.profit) - Math.abs(a.profit)).slice(0, MOST_LINES);
  const time = Float64Array.from(snapshots, ({ bar }) => calendar[bar]);
  const each = (value: (weights: Float64Array) => number) =>
    Float64Array.from(snapshots, ({ weights }) => value(weights));
  const leg = (side: number) =>
    each((weights) => weights.reduce((sum, weight) => (side * weight > 0 ? sum + weight : sum), 0));
  const exposure = [
    { label: "Long", values: leg(1), style: "area" as const },
    { label: "Short", values: leg(-1), style: "area" as const },
  ];
  return [
    { kind: "time-chart", title: "Exposure", unit: "share", short: true, time, lines: exposure },
    {
      kind: "time-chart",
      title: "Holdings",
      note: largest.length < traded.length ? `The ${MOST_LINES} symbols that made or lost most.` : undefined,
      unit: "share",
      time,
      lines: largest.map(({ name, symbol }) => ({ label: name, values: each((weights) => weights[symbol]) })),
    },
    {
      kind: "table",
      id: "profit-by-symbol",
      title: "Profit by symbol",
      columns: [
        { label: "Symbol", unit: "text" },
        { label: "Trades", unit: "count" },
        { label: "Profit", unit: "change", shaded: true, help: "As a share of the starting equity." },
        { label: "Share of the profit", unit: "share", help: "Left blank where the whole made a loss." },
        { label: "Cost", unit: "share", help: "As a share of the starting equity." },
      ],
      rows: traded.map(({ name, trades: count, profit, cost }) => ({
        cells: [name, count, profit, total > 0 ? profit / total : null, cost],
      })),
    },
  ];
}
