// The one book: a pool of capital that holds units between trades. Every figure in the product comes from it.
import { DORMANT, type Frame, TRADING } from "../market/frame.ts";
import type { Execution } from "../plan/model.ts";
import { isInsideBar, type Plan, REBALANCE, SIGNAL } from "../plan/plan.ts";
import { DELISTED, type Journal } from "./journal.ts";
import { addReturns, CARRIED, clearRow, GROWTH, ROW, RUINS, runningSums, TRADES } from "./sums.ts";

const runningSumsOf = new WeakMap<Frame, Float64Array>();

export interface BookOptions {
  /** Write every bar's return, not only the sums. */
  keepReturns?: boolean;
  /** Told of every fill and gain. */
  journal?: Journal;
}

export class Book {
  /** Whole only with `keepReturns`. */
  readonly returns: Float64Array;
  /** With `keepReturns`, the bar of each position opened. */
  openings: number[] = [];

  readonly #frame: Frame;
  readonly #execution: Execution;
  readonly #fillsAtOpen: boolean;
  readonly #hasFinancing: boolean;
  readonly #keepsReturns: boolean;
  readonly #journal: Journal | undefined;
  readonly #running: Float64Array | null = null;
  /** By symbol: the plan's target and the kind of event that set it, the target last traded to, and the weight now. */
  readonly #target: Float64Array;
  readonly #cause: Uint8Array;
  readonly #held: Float64Array;
  readonly #weight: Float64Array;
  readonly #owned: Int32Array;
  readonly #units: Float64Array;
  #sums: Float64Array = new Float64Array(ROW);
  #row = 0;
  #event = 0;
  /** Some target is not held yet, so the next bar must try again. */
  #isBehind = false;

  constructor(frame: Frame, execution: Execution, { keepReturns = false, journal }: BookOptions = {}) {
    this.#frame = frame;
    this.#execution = execution;
    this.#fillsAtOpen = execution.fill === "open";
    this.#hasFinancing = execution.borrowRate !== 0 || execution.shortRate !== 0;
    this.#keepsReturns = keepReturns;
    this.#journal = journal;
    this.returns = new Float64Array(frame.bars);
    this.#target = new Float64Array(frame.symbols);
    this.#cause = new Uint8Array(frame.symbols);
    this.#held = new Float64Array(frame.symbols);
    this.#weight = new Float64Array(frame.symbols);
    this.#owned = new Int32Array(frame.symbols);
    this.#units = new Float64Array(frame.symbols);
    if (frame.symbols === 1 && !keepReturns) {
      runningSumsOf.set(frame, (this.#running = runningSumsOf.get(frame) ?? runningSums(frame.close)));
    }
  }

  /** Starts flat at the first edge, and writes a row of sums for each stretch between two edges. */
  run(plan: Plan, edges: ArrayLike<number>, sums: Float64Array): void {
    const { alerts, symbols } = this.#frame;
    // Bar 0 has no close before it, so nothing is ever held in it.
    let bar = Math.max(edges[0], 1);
    let alert = 0;
    this.#open(plan, bar, sums);
    for (let stretch = 0; stretch + 1 < edges.length; stretch++) {
      const row = (this.#row = stretch * ROW);
      const end = edges[stretch + 1];
      clearRow(sums, row);
      for (let symbol = 0; symbol < symbols; symbol++) if (this.#held[symbol] !== 0) sums[row + CARRIED]++;
      while (bar < end) {
        let busy = this.#event < plan.length && plan.bar[this.#event] < end ? plan.bar[this.#event] : end;
        while (alert < alerts.length && alerts[alert] < bar) alert++;
        if (alert < alerts.length && alerts[alert] < busy) busy = alerts[alert];
        if (busy > bar && !this.#isBehind && !this.#journal) bar = this.#coast(bar, busy);
        if (bar < end) this.#step(plan, bar++);
      }
    }
  }

  #open(plan: Plan, bar: number, sums: Float64Array): void {
    this.#sums = sums;
    if (this.#keepsReturns) this.openings = [];
    for (let symbol = 0; symbol < this.#frame.symbols; symbol++)
      this.#target[symbol] = this.#held[symbol] = this.#weight[symbol] = 0;
    this.#event = 0;
    for (; this.#event < plan.length && plan.bar[this.#event] < bar; this.#event++) {
      if (plan.kind[this.#event] !== REBALANCE)
        this.#target[plan.symbol[this.#event]] = plan.weight[this.#event];
    }
    this.#isBehind = true;
  }

  /** Holds through bars with nothing to do. It stops short of a bar that needs a full step, and gives that bar. */
  #coast(from: number, to: number): number {
    const { close, symbols } = this.#frame;
    const weight = this.#weight;
    const running = this.#running;
    if (running && weight[0] === 1) {
      // All the equity is in one symbol, so its returns are the symbol's own, which are summed already.
      for (let field = 0; field < 4; field++)
        this.#sums[this.#row + field] += running[4 * to + field] - running[4 * from + field];
      this.#sums[this.#row + GROWTH] *= close[to - 1] / close[from - 1];
      return to;
    }
    let owned = 0;
    for (let symbol = 0; symbol < symbols; symbol++) if (weight[symbol] !== 0) this.#owned[owned++] = symbol;
    if (owned > 0) return this.#hasFinancing && this.#financing() !== 0 ? from : this.#hold(from, to, owned);
    if (this.#keepsReturns) this.returns.fill(0, from, to);
    return to;
  }

  #hold(from: number, to: number, count: number): number {
    const { close, symbols } = this.#frame;
    const open = this.#fillsAtOpen ? this.#frame.open : close;
    const [weight, owned, units, returns] = [this.#weight, this.#owned, this.#units, this.returns];
    let cash = 1;
    for (let i = 0; i < count; i++) {
      units[i] = weight[owned[i]] / close[(from - 1) * symbols + owned[i]];
      cash -= weight[owned[i]];
    }
    const first = owned[0];
    const firstUnits = units[0];
    let equity = 1;
    let bar = from;
    for (; bar < to; bar++) {
      const row = bar * symbols;
      let atOpen = cash + firstUnits * open[row + first];
      let atClose = cash + firstUnits * close[row + first];
      for (let i = 1; i < count; i++) {
        atOpen += units[i] * open[row + owned[i]];
        atClose += units[i] * close[row + owned[i]];
      }
      if (atOpen <= 0 || atClose <= 0) break;
      // Unmoved prices must give exactly 0, however the first equity was rounded.
      returns[bar] = Math.abs(atClose - equity) < 1e-15 * equity ? 0 : atClose / equity - 1;
      equity = atClose;
    }
    addReturns(this.#sums, this.#row, returns, from, bar);
    for (let i = 0; i < count; i++)
      weight[owned[i]] = (units[i] * close[(bar - 1) * symbols + owned[i]]) / equity;
    return bar;
  }

  /** One bar in full: the gap to the open, the trade, exits inside the bar, and the move to the close. */
  #step(plan: Plan, bar: number): void {
    const { open, close, symbols } = this.#frame;
    const row = bar * symbols;
    let isRebalance = false;
    let event = this.#event;
    for (; event < plan.length && plan.bar[event] === bar && !isInsideBar(plan.kind[event]); event++) {
      if (plan.kind[event] === REBALANCE) isRebalance = true;
      else {
        this.#target[plan.symbol[event]] = plan.weight[event];
        this.#cause[plan.symbol[event]] = plan.kind[event];
      }
    }

    const gap = this.#fillsAtOpen ? this.#move(close, row - symbols, open, row, 0) : 0;
    const fills = this.#fillsAtOpen ? open : close;
    const fillRow = this.#fillsAtOpen ? row : row - symbols;
    if (gap <= -1) this.#weight.fill(0);
    let turnover = gap > -1 ? this.#trade(bar, isRebalance, fills, fillRow) : 0;
    const financing = this.#hasFinancing ? this.#financing() : 0;
    let gain = 0;
    for (; event < plan.length && plan.bar[event] === bar; event++) {
      const move = plan.price[event] / fills[fillRow + plan.symbol[event]] - 1;
      const sold = this.#exit(plan, event, move);
      gain += sold * move;
      turnover += Math.abs(sold) * (1 + move);
    }
    this.#event = event;
    gain = this.#move(fills, fillRow, close, row, gain);

    const net = gain - turnover * this.#execution.cost - financing;
    const isRuin = gap <= -1 || net <= -1;
    this.returns[bar] = isRuin ? -1 : gap + net + gap * net;
    addReturns(this.#sums, this.#row, this.returns, bar, bar + 1);
    if (isRuin) {
      this.#sums[this.#row + RUINS]++;
      this.#weight.fill(0);
      this.#held.fill(0);
      this.#isBehind = true;
    }
    this.#journal?.endBar(bar, this.returns[bar], this.#weight);
  }

  /** Drifts the weights over a price move, and gives the gain with what exits have earned already. */
  #move(
    before: Float64Array,
    beforeRow: number,
    after: Float64Array,
    afterRow: number,
    earned: number,
  ): number {
    const weight = this.#weight;
    let gain = earned;
    for (let symbol = 0; symbol < weight.length; symbol++) {
      if (weight[symbol] === 0) continue;
      const own = weight[symbol] * (after[afterRow + symbol] / before[beforeRow + symbol] - 1);
      this.#journal?.earn(symbol, own);
      weight[symbol] += own;
      gain += own;
    }
    if (gain !== 0) for (let symbol = 0; symbol < weight.length; symbol++) weight[symbol] /= 1 + gain;
    this.#journal?.endMove(gain);
    return gain;
  }

  /** What a symbol can be traded to at this bar's fill: NaN if its market is shut, and 0 once it is delisted. */
  #reachable(bar: number, symbol: number): number {
    const { presence, symbols } = this.#frame;
    if (!presence) return this.#target[symbol];
    const at = bar * symbols + symbol;
    if (presence[this.#fillsAtOpen ? at : at - symbols] === TRADING) return this.#target[symbol];
    return presence[at - symbols] === DORMANT ? 0 : NaN;
  }

  /** If any target differs from the one held, every symbol goes to its own. Gives the turnover. */
  #trade(bar: number, isRebalance: boolean, fills: Float64Array, fillRow: number): number {
    const held = this.#held;
    const weight = this.#weight;
    let trades = isRebalance;
    this.#isBehind = false;
    for (let symbol = 0; symbol < held.length; symbol++) {
      const target = this.#reachable(bar, symbol);
      if (Number.isNaN(target)) this.#isBehind ||= this.#target[symbol] !== held[symbol];
      else if (target !== held[symbol]) trades = true;
    }
    let turnover = 0;
    for (let symbol = 0; trades && symbol < held.length; symbol++) {
      const target = this.#reachable(bar, symbol);
      if (Number.isNaN(target)) continue;
      turnover += Math.abs(target - weight[symbol]);
      this.#journal?.fill(
        bar,
        symbol,
        target === this.#target[symbol] ? this.#cause[symbol] : DELISTED,
        fills[fillRow + symbol],
        weight[symbol],
        target,
        target,
      );
      this.#cause[symbol] = SIGNAL;
      this.#take(bar, symbol, target);
      weight[symbol] = target;
    }
    return turnover;
  }

  /** Gives the weight sold. A sleeve's stop sells only that sleeve's part of a netted position. */
  #exit(plan: Plan, event: number, move: number): number {
    const symbol = plan.symbol[event];
    const before = this.#target[symbol];
    const after = (this.#target[symbol] = plan.weight[event]);
    const weight = this.#weight[symbol];
    const left = before === 0 ? weight + after : weight * (after / before);
    const held = before === 0 ? after : (this.#held[symbol] / before) * after;
    this.#journal?.earn(symbol, (weight - left) * move);
    this.#journal?.fill(
      plan.bar[event],
      symbol,
      plan.kind[event],
      plan.price[event],
      weight * (1 + move),
      left * (1 + move),
      held,
    );
    this.#take(plan.bar[event], symbol, held);
    this.#weight[symbol] = left;
    return weight - left;
  }

  #take(bar: number, symbol: number, target: number): void {
    if (target !== 0 && target * this.#held[symbol] <= 0) {
      this.#sums[this.#row + TRADES]++;
      if (this.#keepsReturns) this.openings.push(bar);
    }
    this.#held[symbol] = target;
  }

  /** One bar's interest on borrowed cash and borrowed units, as a share of the equity. */
  #financing(): number {
    let long = 0;
    let short = 0;
    for (const weight of this.#weight) {
      if (weight > 0) long += weight;
      else short -= weight;
    }
    const { borrowRate, shortRate } = this.#execution;
    return ((long > 1 + 1e-9 ? (long - 1) * borrowRate : 0) + short * shortRate) / this.#frame.barsPerYear;
  }
}
