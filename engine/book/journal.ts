// Follows the book fill by fill, and shares its money out among trades and symbols.
import type { Frame } from "../market/frame.ts";
import type { Span } from "../market/time.ts";
import { isInsideBar } from "../plan/plan.ts";

/** Causes of an exit that the book adds to a plan's kinds of event. */
export const DELISTED = 7;
export const RUIN = 8;
export const STILL_OPEN = 9;

/** Any other exit is made at the bar's fill. */
export const endsInsideBar = (cause: number): boolean => isInsideBar(cause) && cause !== DELISTED;

/** One position from its opening to its close. Money is in units of the equity at the start of the span. */
export interface Trade {
  symbol: number;
  side: number;
  entryBar: number;
  entryPrice: number;
  exitBar: number;
  exitPrice: number;
  cause: number;
  /** After costs and interest. */
  profit: number;
  cost: number;
  equityAtEntry: number;
  /** It was opened before the span, and is counted from there. */
  carried: boolean;
}

const MOST_SNAPSHOTS = 2000;

export class Journal {
  readonly trades: Trade[] = [];
  /** Σ|weight traded|, and bars on which anything was held. */
  turnover = 0;
  barsHeld = 0;
  /** Every symbol's weight at the close of evenly spaced bars, where there are several symbols to tell apart. */
  readonly snapshots: { bar: number; weights: Float64Array }[] = [];

  readonly #frame: Frame;
  readonly #cost: number;
  readonly #span: Span;
  readonly #stride: number;
  readonly #weights: Float64Array;
  readonly #open: (Trade | undefined)[];
  /** The equity that weights refer to, the equity at the last close, and that plus all booked since. */
  #base = 1;
  #equity = 1;
  #booked = 1;
  /** A position has ended inside this bar, so the bar counts as held. */
  #hasExited = false;
  #isEnded = false;
  #lastFilled?: Trade;

  constructor(frame: Frame, cost: number, span: Span) {
    this.#frame = frame;
    this.#cost = cost;
    this.#span = span;
    this.#weights = new Float64Array(frame.symbols);
    this.#stride = Math.ceil((span.to - span.from) / (frame.symbols > 1 ? MOST_SNAPSHOTS : 1));
    this.#open = Array.from({ length: frame.symbols }, () => undefined);
  }

  /** The first bar from this one on that it must be shown alone: an end of its span, or a snapshot. */
  nextStop(bar: number): number {
    const { from, to } = this.#span;
    if (bar < from) return from - 1;
    return bar < to
      ? Math.min(to - 1, from + Math.ceil((bar - from) / this.#stride) * this.#stride)
      : Infinity;
  }

  /** Bars from `from` up to `to` passed with no trade, and the book's value went from `before` to `after`. */
  coast(from: number, to: number, units: Float64Array, before: number, after: number): void {
    if (from >= this.#span.from && !this.#isEnded && units.some(Boolean)) this.barsHeld += to - from - 1;
    this.endBar(to - 1, from - 1, units, this.#frame.close, before, after, after / before - 1);
  }

  earn(symbol: number, gain: number): void {
    const trade = this.#open[symbol];
    if (trade) this.#book(trade, gain * this.#base);
  }

  /** The move from the last close to this bar's fill. `value` is that of the book at the close, on the scale of `units`. */
  gap(
    bar: number,
    fillBar: number,
    units: Float64Array,
    fills: Float64Array,
    value: number,
    growth: number,
  ): void {
    this.#earnOver(units, this.#frame.close, bar - 1, fills, fillBar, value);
    this.#base *= growth;
  }

  /** `held` is the target now held, whose sign tells whether a position has opened or closed. */
  fill(
    bar: number,
    symbol: number,
    cause: number,
    price: number,
    before: number,
    after: number,
    held: number,
  ): void {
    if (this.#isEnded) return;
    const side = Math.sign(held);
    let trade = this.#open[symbol];
    let traded = Math.abs(after - before);
    this.turnover += traded;
    if (trade && trade.side !== side) {
      this.#charge(trade, Math.abs(before));
      traded = Math.abs(after);
      Object.assign(trade, { exitBar: bar, exitPrice: price, cause });
      trade = this.#open[symbol] = undefined;
    }
    if (!trade && side !== 0) {
      const entry = { symbol, side, entryBar: bar, entryPrice: price, exitBar: bar, exitPrice: price };
      trade = {
        ...entry,
        cause: STILL_OPEN,
        profit: 0,
        cost: 0,
        equityAtEntry: this.#booked,
        carried: false,
      };
      this.trades.push((this.#open[symbol] = trade));
    }
    if (trade) this.#charge(trade, traded);
    if (endsInsideBar(cause)) this.#hasExited = true;
  }

  /** The move from the fill to the close, where the book's value went from `atFill` to `value`. */
  endBar(
    bar: number,
    fillBar: number,
    units: Float64Array,
    fills: Float64Array,
    atFill: number,
    value: number,
    barReturn: number,
  ): void {
    if (this.#isEnded) return;
    const { close, symbols } = this.#frame;
    const isRuin = barReturn === -1;
    const weights = this.#weights;
    if (atFill > 0) this.#earnOver(units, fills, fillBar, close, bar, atFill);
    for (let symbol = 0; symbol < symbols; symbol++)
      weights[symbol] = isRuin ? 0 : (units[symbol] * close[bar * symbols + symbol]) / value;
    this.#equity *= 1 + barReturn;
    // What is not booked yet is interest, or the part of a ruin beyond the equity. The bar's positions share it by size.
    const unbooked = this.#equity - this.#booked;
    if (Math.abs(unbooked) > 1e-13 * this.#booked) this.#share(unbooked, weights);
    this.#base = this.#booked = this.#equity;
    if (bar >= this.#span.from) {
      if (this.#hasExited || units.some(Boolean)) this.barsHeld++;
      const isLast = isRuin || bar === this.#span.to - 1;
      if (isLast || (bar - this.#span.from) % this.#stride === 0)
        this.snapshots.push({ bar, weights: weights.slice() });
      this.#isEnded = isLast;
    }
    if (this.#isEnded || isRuin) this.#closeAll(bar, isRuin ? RUIN : STILL_OPEN);
    if (bar === this.#span.from - 1) this.#restart();
    this.#hasExited = false;
  }

  #earnOver(
    units: Float64Array,
    before: Float64Array,
    from: number,
    after: Float64Array,
    to: number,
    value: number,
  ): void {
    const { symbols } = this.#frame;
    for (let symbol = 0; symbol < symbols; symbol++) {
      if (units[symbol] !== 0)
        this.earn(
          symbol,
          (units[symbol] * (after[to * symbols + symbol] - before[from * symbols + symbol])) / value,
        );
    }
  }

  #book(trade: Trade, money: number): void {
    if (this.#isEnded) return;
    trade.profit += money;
    this.#booked += money;
  }

  #charge(trade: Trade, traded: number): void {
    trade.cost += traded * this.#cost * this.#base;
    this.#book(trade, -traded * this.#cost * this.#base);
    this.#lastFilled = trade;
  }

  #share(money: number, weights: Float64Array): void {
    const open = this.#open.filter((trade) => trade !== undefined);
    const size = (trade: Trade) => Math.abs(weights[trade.symbol]) || 1;
    const bearers = open.length > 0 || !this.#lastFilled ? open : [this.#lastFilled];
    const total = bearers.reduce((sum, trade) => sum + size(trade), 0);
    for (const trade of bearers) {
      trade.profit += (money * size(trade)) / total;
      if (money < 0) trade.cost -= (money * size(trade)) / total;
    }
  }

  #closeAll(bar: number, cause: number): void {
    const { close, symbols } = this.#frame;
    for (const trade of this.#open) {
      if (trade)
        Object.assign(trade, { exitBar: bar, exitPrice: close[bar * symbols + trade.symbol], cause });
    }
    this.#open.fill(undefined);
  }

  /** Forgets all before the span but the positions carried into it. */
  #restart(): void {
    this.trades.length = this.turnover = 0;
    this.#base = this.#equity = this.#booked = 1;
    for (const trade of this.#open) {
      if (trade)
        this.trades.push(Object.assign(trade, { profit: 0, cost: 0, equityAtEntry: 1, carried: true }));
    }
  }
}
