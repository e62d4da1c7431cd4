// The one book: a pool of capital that holds units between trades. Every figure in the product comes from it.
//
// Units and cash are kept on a scale on which the equity was 1 at the last trade. Costs come out of a bar's
// return and not out of the cash, so they shrink every position alike.
import { DORMANT, type Frame, TRADING } from "../market/frame.ts";
import type { Execution } from "../plan/model.ts";
import { isInsideBar, type Plan, REBALANCE, SIGNAL } from "../plan/plan.ts";
import { DELISTED, type Journal } from "./journal.ts";
import { addHolding, addReturns, CARRIED, clearRow, ROW, RUINS, TRADES } from "./sums.ts";

export interface Shortcuts {
  /** See `runningSums`. */
  running: Float64Array;
  /** At 2b, bar b's return if it buys with all the equity from cash. At 2b + 1, if it sells that. */
  flips: Float64Array;
}

export interface BookOptions {
  /** They give sums and not each bar's return, so they cannot go with `keepReturns`. */
  shortcuts?: Shortcuts;
  /** Write every bar's return, not only the sums. */
  keepReturns?: boolean;
  /** Told of every fill and gain. It needs `keepReturns`. */
  journal?: Journal;
}

export class Book {
  /** With `keepReturns`, by bar. Otherwise only those still to be added to the sums, packed together. */
  readonly returns: Float64Array;
  /** With `keepReturns`, the bar of each position opened. */
  openings: number[] = [];

  readonly #frame: Frame;
  readonly #execution: Execution;
  /** The prices that bar b's trade pays are in this table, at row b less `fillLag`. */
  readonly #fills: Float64Array;
  readonly #fillLag: number;
  readonly #hasInterest: boolean;
  readonly #keepsReturns: boolean;
  readonly #journal: Journal | null;
  readonly #shortcuts: Shortcuts | null;
  /** By symbol: the plan's target, the kind of event that set it, the target last traded to, and what is owned. */
  readonly #target: Float64Array;
  readonly #cause: Uint8Array;
  readonly #held: Float64Array;
  readonly #units: Float64Array;
  /** The symbols that have had units since the last trade. */
  readonly #owned: Int32Array;
  #ownedCount = 0;
  // Fields that will hold fractions start as NaN, so that V8 lays them out for that once and for all.
  #cash = NaN;
  /** Of cash and units, at the last close and at this bar's fill. */
  #value = NaN;
  #atFill = NaN;
  /** This bar's costs, on the scale of `atFill`. */
  #charges = NaN;
  #event = 0;
  #written = 0;
  #trades = 0;
  #ruins = 0;
  /** Some target may not be held yet, so the next bar must look. */
  #isBehind = false;

  constructor(
    frame: Frame,
    execution: Execution,
    { keepReturns = false, journal, shortcuts }: BookOptions = {},
  ) {
    this.#frame = frame;
    this.#execution = execution;
    this.#fills = execution.fill === "open" ? frame.open : frame.close;
    this.#fillLag = execution.fill === "open" ? 0 : 1;
    this.#hasInterest = execution.borrowRate !== 0 || execution.shortRate !== 0;
    this.#keepsReturns = keepReturns;
    this.#journal = journal ?? null;
    this.#shortcuts = shortcuts ?? null;
    this.returns = new Float64Array(frame.bars);
    this.#target = new Float64Array(frame.symbols);
    this.#cause = new Uint8Array(frame.symbols);
    this.#held = new Float64Array(frame.symbols);
    this.#units = new Float64Array(frame.symbols);
    this.#owned = new Int32Array(frame.symbols);
  }

  /** Starts flat at the first edge, and writes a row of sums for each stretch between two edges. */
  run(plan: Plan, edges: ArrayLike<number>, sums: Float64Array): void {
    const { alerts, symbols } = this.#frame;
    const [events, bars] = [plan.length, plan.bar];
    // Bar 0 has no close before it, so nothing is ever held in it.
    let bar = Math.max(edges[0], 1);
    let alert = 0;
    this.#begin(plan, bar);
    for (let stretch = 0; stretch + 1 < edges.length; stretch++) {
      const row = stretch * ROW;
      const end = edges[stretch + 1];
      const first = (this.#written = this.#keepsReturns ? bar : 0);
      clearRow(sums, row);
      for (let symbol = 0; symbol < symbols; symbol++) if (this.#held[symbol] !== 0) sums[row + CARRIED]++;
      this.#trades = this.#ruins = 0;
      while (bar < end) {
        if (this.#shortcuts !== null) bar = this.#flip(this.#shortcuts, plan, bar, end, sums, row);
        let busy = this.#event < events && bars[this.#event] < end ? bars[this.#event] : end;
        while (alert < alerts.length && alerts[alert] < bar) alert++;
        if (alert < alerts.length && alerts[alert] < busy) busy = alerts[alert];
        // Interest is shared out among the trades bar by bar.
        if (this.#journal !== null)
          busy = this.#hasInterest ? bar : Math.min(busy, this.#journal.nextStop(bar));
        if (busy > bar && !this.#isBehind) {
          const from = bar;
          const value = this.#value;
          bar = this.#coast(from, busy, sums, row);
          if (bar > from) this.#journal?.coast(from, bar, this.#units, value, this.#value);
        }
        if (bar < end) this.#step(plan, bar++);
      }
      addReturns(sums, row, this.returns, first, this.#written);
      sums[row + TRADES] = this.#trades;
      sums[row + RUINS] = this.#ruins;
    }
  }

  #begin(plan: Plan, bar: number): void {
    if (this.#keepsReturns) this.openings = [];
    this.#goFlat();
    for (let symbol = 0; symbol < this.#target.length; symbol++) this.#target[symbol] = 0;
    for (this.#event = 0; this.#event < plan.length && plan.bar[this.#event] < bar; this.#event++) {
      if (plan.kind[this.#event] !== REBALANCE)
        this.#target[plan.symbol[this.#event]] = plan.weight[this.#event];
    }
  }

  #goFlat(): void {
    for (let symbol = 0; symbol < this.#held.length; symbol++) this.#held[symbol] = this.#units[symbol] = 0;
    this.#ownedCount = 0;
    this.#cash = this.#value = 1;
    this.#isBehind = true;
  }

  /** Goes in and out with all the equity for as long as the plan does nothing else, and gives the bar reached. */
  #flip(
    { running, flips }: Shortcuts,
    plan: Plan,
    from: number,
    end: number,
    sums: Float64Array,
    row: number,
  ): number {
    if (this.#isBehind || (this.#held[0] !== 0 && this.#held[0] !== 1)) return from;
    const { bar: bars, weight, length } = plan;
    const returns = this.returns;
    let held = this.#held[0] | 0;
    let written = this.#written;
    let bar = from;
    let event = this.#event;
    for (; event < length; event++) {
      const at = bars[event];
      const isAlone = event + 1 === length || bars[event + 1] !== at;
      if (
        at >= end ||
        !isAlone ||
        plan.kind[event] !== SIGNAL ||
        weight[event] !== 1 - held ||
        flips[2 * at + held] === -1
      )
        break;
      if (held === 1) addHolding(sums, row, running, bar, at);
      returns[written++] = flips[2 * at + held];
      held = 1 - held;
      this.#trades += held;
      bar = at + 1;
    }
    if (bar === from) return from;
    this.#event = event;
    this.#written = written;
    this.#ownedCount = this.#target[0] = this.#held[0] = this.#units[0] = held;
    this.#cash = 1 - held;
    this.#value = this.#worth(this.#frame.close, bar - 1);
    return bar;
  }

  /** Holds through bars with nothing to do. It stops short of a bar that needs a full step, and gives that bar. */
  #coast(from: number, to: number, sums: Float64Array, row: number): number {
    if (this.#ownedCount === 0) {
      if (this.#keepsReturns) this.returns.fill(0, from, (this.#written = to));
      return to;
    }
    if (this.#shortcuts === null || this.#cash !== 0) return this.#hold(from, to);
    // All the equity is in the one symbol, so its returns are the symbol's own, which are summed already.
    addHolding(sums, row, this.#shortcuts.running, from, to);
    this.#value = this.#units[0] * this.#frame.close[to - 1];
    return to;
  }

  #hold(from: number, to: number): number {
    const { close, symbols } = this.#frame;
    const open = this.#fillLag === 0 ? this.#fills : close;
    const owned = this.#owned;
    const units = this.#units;
    const returns = this.returns;
    const count = this.#ownedCount;
    const cash = this.#cash;
    const hasInterest = this.#hasInterest;
    const first = owned[0];
    const firstUnits = units[first];
    let value = this.#value;
    let written = this.#written;
    let bar = from;
    for (; bar < to; bar++) {
      const row = bar * symbols;
      let atOpen = firstUnits * open[row + first];
      let atClose = firstUnits * close[row + first];
      for (let i = 1; i < count; i++) {
        atOpen += units[owned[i]] * open[row + owned[i]];
        atClose += units[owned[i]] * close[row + owned[i]];
      }
      atClose += cash;
      const net = hasInterest ? atClose - this.#interest(this.#fills, bar - this.#fillLag) : atClose;
      if (atOpen + cash <= 0 || net <= 0) break;
      returns[written++] = net / value - 1;
      value = atClose;
    }
    this.#value = value;
    this.#written = written;
    return bar;
  }

  /** One bar in full: the gap to the fill, the trade, exits inside the bar, and the move to the close. */
  #step(plan: Plan, bar: number): void {
    const fillBar = bar - this.#fillLag;
    let trades = false;
    let event = this.#event;
    for (; event < plan.length && plan.bar[event] === bar; event++) {
      const kind = plan.kind[event];
      if (isInsideBar(kind)) break;
      if (kind === REBALANCE) trades = true;
      else {
        this.#target[plan.symbol[event]] = plan.weight[event];
        this.#cause[plan.symbol[event]] = kind;
      }
    }

    this.#atFill = this.#fillLag === 0 ? this.#worth(this.#fills, bar) : this.#value;
    this.#charges = 0;
    const overGap = this.#atFill / this.#value;
    this.#journal?.gap(bar, fillBar, this.#units, this.#fills, this.#value, overGap);
    if (overGap > 0 && (this.#differs(bar) || trades)) this.#trade(bar, fillBar);
    if (this.#hasInterest) this.#charges += this.#interest(this.#fills, fillBar);
    for (; event < plan.length && plan.bar[event] === bar; event++) this.#exit(plan, event, fillBar);
    this.#event = event;
    this.#value = this.#worth(this.#frame.close, bar);

    const overBar = (this.#value - this.#charges) / this.#atFill;
    const isRuin = overGap <= 0 || overBar <= 0;
    const barReturn = (this.returns[this.#written++] = isRuin ? -1 : overGap * overBar - 1);
    this.#journal?.endBar(bar, fillBar, this.#units, this.#fills, this.#atFill, this.#value, barReturn);
    if (isRuin) {
      this.#ruins++;
      this.#goFlat();
    }
  }

  /** Always summed in one order, so that unmoved prices give a return of exactly 0. */
  #worth(prices: Float64Array, bar: number): number {
    const row = bar * this.#frame.symbols;
    let worth = 0;
    for (let i = 0; i < this.#ownedCount; i++)
      worth += this.#units[this.#owned[i]] * prices[row + this.#owned[i]];
    return worth + this.#cash;
  }

  /** What a symbol can be traded to at this bar's fill: NaN if its market is shut, and 0 once it is delisted. */
  #reachable(presence: Uint8Array, bar: number, symbol: number): number {
    const { symbols } = this.#frame;
    if (presence[(bar - this.#fillLag) * symbols + symbol] === TRADING) return this.#target[symbol];
    return presence[(bar - 1) * symbols + symbol] === DORMANT ? 0 : NaN;
  }

  /** Whether some target that can be traded to differs from the one held. */
  #differs(bar: number): boolean {
    const { presence } = this.#frame;
    const held = this.#held;
    let differs = false;
    this.#isBehind = false;
    for (let symbol = 0; symbol < held.length; symbol++) {
      const target = presence === null ? this.#target[symbol] : this.#reachable(presence, bar, symbol);
      if (Number.isNaN(target)) this.#isBehind ||= this.#target[symbol] !== held[symbol];
      else if (target !== held[symbol]) differs = true;
    }
    return differs;
  }

  /** Every symbol that can goes to its target. */
  #trade(bar: number, fillBar: number): void {
    const { presence, symbols } = this.#frame;
    const units = this.#units;
    const scale = 1 / this.#atFill;
    let turnover = 0;
    let invested = 0;
    let worth = 0;
    let count = 0;
    for (let symbol = 0; symbol < symbols; symbol++) {
      const price = this.#fills[fillBar * symbols + symbol];
      const before = units[symbol] * price * scale;
      let weight = presence === null ? this.#target[symbol] : this.#reachable(presence, bar, symbol);
      if (Number.isNaN(weight)) weight = before;
      else {
        if (this.#journal !== null) this.#tell(this.#journal, bar, symbol, price, before, weight);
        this.#take(bar, symbol, weight);
      }
      turnover += Math.abs(weight - before);
      invested += weight;
      const bought = (units[symbol] = weight / price);
      worth += bought * price;
      if (weight !== 0) this.#owned[count++] = symbol;
    }
    this.#ownedCount = count;
    this.#cash = 1 - invested;
    this.#atFill = worth + this.#cash;
    this.#charges = turnover * this.#execution.cost;
  }

  #tell(journal: Journal, bar: number, symbol: number, price: number, before: number, target: number): void {
    journal.fill(
      bar,
      symbol,
      target === this.#target[symbol] ? this.#cause[symbol] : DELISTED,
      price,
      before,
      target,
      target,
    );
    this.#cause[symbol] = SIGNAL;
  }

  /** A sleeve's stop sells only that sleeve's part of a netted position, and may so uncover another's. */
  #exit(plan: Plan, event: number, fillBar: number): void {
    const symbol = plan.symbol[event];
    const price = plan.price[event];
    const fill = this.#fills[fillBar * this.#frame.symbols + symbol];
    const before = this.#target[symbol];
    const after = (this.#target[symbol] = plan.weight[event]);
    const units = this.#units[symbol];
    const left = before === 0 ? units + (after * this.#atFill) / fill : units * (after / before);
    const held = before === 0 ? after : (this.#held[symbol] / before) * after;
    const proceeds = (units - left) * price;
    this.#journal?.earn(symbol, ((units - left) * (price - fill)) / this.#atFill);
    this.#journal?.fill(
      plan.bar[event],
      symbol,
      plan.kind[event],
      price,
      (units * price) / this.#atFill,
      (left * price) / this.#atFill,
      held,
    );
    this.#take(plan.bar[event], symbol, held);
    this.#units[symbol] = left;
    this.#cash += proceeds;
    this.#charges += Math.abs(proceeds) * this.#execution.cost;
    this.#ownedCount = 0;
    for (let other = 0; other < this.#units.length; other++)
      if (this.#units[other] !== 0) this.#owned[this.#ownedCount++] = other;
  }

  #take(bar: number, symbol: number, target: number): void {
    if (target !== 0 && target * this.#held[symbol] <= 0) {
      this.#trades++;
      if (this.#keepsReturns) this.openings.push(bar);
    }
    this.#held[symbol] = target;
  }

  /** One bar's interest on what is held long beyond the equity, and on what is held short. */
  #interest(prices: Float64Array, bar: number): number {
    let short = 0;
    for (let i = 0; i < this.#ownedCount; i++) {
      const units = this.#units[this.#owned[i]];
      if (units < 0) short -= units * prices[bar * this.#frame.symbols + this.#owned[i]];
    }
    const borrowed = short - this.#cash;
    const { borrowRate, shortRate } = this.#execution;
    return ((borrowed > 1e-9 ? borrowed * borrowRate : 0) + short * shortRate) / this.#frame.barsPerYear;
  }
}
