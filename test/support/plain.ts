// The method written out bar by bar with no shortcut, to hold the engine against. It shares only the
// language's parser and kernels with the product.
import { createResolver } from "#engine/formula/resolve";
import { dayOf } from "#engine/market/time";
import { evaluatePlainly } from "./plain-evaluator.ts";

function plainValues(formula, { close, open = close, high = close, low = close, time }, params) {
  const expression = createResolver({ lines: {}, params: Object.keys(params) })(formula);
  return evaluatePlainly(expression, { time, open, high, low, close }, params);
}

function exitPrice({ side, stop, target, trail, best }, open, high, low) {
  const level =
    side * Math.max(side * stop, trail === Infinity ? -Infinity : side * best * (1 - side * trail));
  const hits = (price) => side * price <= side * level + 1e-9 * Math.abs(level);
  const reaches = (price) => side * price >= side * target - 1e-9 * Math.abs(target);
  if (hits(open) || reaches(open)) return open;
  if (hits(side > 0 ? low : high)) return level;
  return reaches(side > 0 ? high : low) ? target : undefined;
}

/** For each own bar: the weight wanted after its close, and the price of any exit inside it. */
function plainSides({ rules, execution }, series, params) {
  const values = Object.fromEntries(
    Object.entries(rules).map(([name, formula]) => [name, plainValues(formula, series, params)]),
  );
  const { close, open = close, high = close, low = close } = series;
  const blocked = { long: false, short: false };
  let position = null;
  return Array.from(close, (_, bar) => {
    const isTrue = (name, at = bar) => Boolean(values[name]?.[at]);
    const held = () => (position.side > 0 ? "long" : "short");
    const exit = position ? exitPrice(position, open[bar], high[bar], low[bar]) : undefined;
    if (exit !== undefined) [blocked[held()], position] = [true, null];
    else if (position)
      position.best =
        position.side > 0 ? Math.max(position.best, high[bar]) : Math.min(position.best, low[bar]);
    for (const name of ["long", "short"]) if (isTrue(name) && !isTrue(name, bar - 1)) blocked[name] = false;
    if (position && bar >= position.lastBar) [blocked[held()], position] = [true, null];

    const long = isTrue("long") && !isTrue("exitLong") && !blocked.long;
    const short = isTrue("short") && !isTrue("exitShort") && !blocked.short;
    const leave = position?.side > 0 ? "exitLong" : "exitShort";
    const side =
      long || short ? +long - +short : position && values[leave] && !isTrue(leave) ? position.side : 0;
    if (side !== (position?.side ?? 0)) {
      const levels = ["size", "stopLoss", "takeProfit", "trailingStop", "maxBars"].map(
        (name) => values[name]?.[bar] ?? Infinity,
      );
      const [size, stopLoss, takeProfit, trail, maxBars] = levels;
      const fill = execution.fill === "open" ? open[bar + 1] : close[bar];
      const exits = {
        stop: fill * (1 - side * stopLoss),
        target: fill * (1 + side * takeProfit),
        trail,
        best: fill,
      };
      position =
        side !== 0 && levels.every((level) => level > 0)
          ? { side, size, lastBar: bar + maxBars, ...exits }
          : null;
    }
    return { weight: position ? position.side * position.size : 0, exit };
  });
}

/** Every bar's return of a Strategy, and the positions opened on it. */
export function plainRun(model, params) {
  const { series, barsPerYear } = model.market;
  const { fill, cost, borrowRate, shortRate } = model.execution;
  const times = [...new Set(series.flatMap(({ time }) => [...time]))].sort((a, b) => a - b);
  const symbols = series.map((one) => ({
    ...one,
    sides: plainSides(model, one, params),
    own: -1,
    silent: Infinity,
    weight: 0,
    held: 0,
  }));
  const sum = (value) => symbols.reduce((total, symbol) => total + value(symbol), 0);
  const drift = (gain) =>
    symbols.forEach((symbol) => (symbol.weight = (symbol.weight * (1 + symbol.move)) / (1 + gain)));

  return times.map((time, bar) => {
    const listed = symbols.filter(({ own }) => own >= 0).length;
    for (const symbol of symbols) {
      symbol.trades = symbol.time[symbol.own + 1] === time;
      symbol.last = symbol.close[Math.max(symbol.own, 0)];
      symbol.start =
        fill === "open" && symbol.trades ? (symbol.open ?? symbol.close)[symbol.own + 1] : symbol.last;
      symbol.move = symbol.start / symbol.last - 1;
      const canTrade = fill === "open" ? symbol.trades : symbol.silent === 0;
      const target = symbol.own < 0 ? 0 : symbol.sides[symbol.own].weight / listed;
      symbol.target = canTrade ? target : symbol.silent >= 10 ? 0 : undefined;
    }
    const gap = sum(({ weight, move }) => weight * move);
    drift(gap);
    let [turnover, opened] = [0, 0];
    if (gap > -1 && symbols.some(({ target, held }) => target !== undefined && target !== held)) {
      for (const symbol of symbols.filter(({ target }) => target !== undefined)) {
        turnover += Math.abs(symbol.target - symbol.weight);
        if (symbol.target !== 0 && Math.sign(symbol.target) !== Math.sign(symbol.held)) opened++;
        symbol.weight = symbol.held = symbol.target;
      }
    }
    const interest =
      Math.max(0, sum(({ weight }) => Math.max(weight, 0)) - 1) * borrowRate +
      sum(({ weight }) => Math.max(-weight, 0)) * shortRate;
    for (const symbol of symbols) {
      if (symbol.trades) symbol.own++;
      symbol.silent = symbol.trades ? 0 : symbol.silent + +(dayOf(time) !== dayOf(times[bar - 1]));
      symbol.exit = symbol.trades ? symbol.sides[symbol.own].exit : undefined;
      symbol.move = (symbol.exit ?? symbol.close[Math.max(symbol.own, 0)]) / symbol.start - 1;
    }
    const gain = sum(({ weight, move }) => weight * move);
    for (const symbol of symbols.filter(({ exit }) => exit !== undefined)) {
      turnover += Math.abs(symbol.weight) * (1 + symbol.move);
      symbol.weight = symbol.held = 0;
    }
    drift(gain);
    const net = gain - turnover * cost - interest / barsPerYear;
    if (gap > -1 && net > -1) return { value: (1 + gap) * (1 + net) - 1, opened };
    for (const symbol of symbols) symbol.weight = symbol.held = 0;
    return { value: -1, opened };
  });
}

export function plainScores(returns, barsPerYear) {
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const average = mean(returns);
  let [equity, peak] = [1, 1];
  const falls = returns.map((value) => 1 - (equity *= 1 + value) / (peak = Math.max(peak, equity)));
  const ratio = (over, under) => (returns.every((value) => value === 0) ? 0 : under > 0 ? over / under : NaN);
  const deviation = Math.sqrt(
    (mean(returns.map((value) => (value - average) ** 2)) * returns.length) / (returns.length - 1),
  );
  const scores = {
    sharpe: ratio(average, deviation) * Math.sqrt(barsPerYear),
    sortino:
      ratio(average, Math.sqrt(mean(returns.map((value) => Math.min(value, 0) ** 2)))) *
      Math.sqrt(barsPerYear),
    totalReturn: equity - 1,
    returnOverMaxDrawdown: ratio(equity - 1, Math.max(...falls)),
    returnOverAverageDrawdown: ratio(equity - 1, mean(falls)),
    profitFactor: ratio(
      mean(returns.map((value) => Math.max(value, 0))),
      mean(returns.map((value) => Math.max(-value, 0))),
    ),
  };
  return (objective) => (returns.includes(-1) ? NaN : scores[objective]);
}
