/** What an event of a plan does. Those up to REBALANCE come before the bar's trade, and the rest inside the bar. */
export const SIGNAL = 0;
export const TIME_UP = 1;
export const REBALANCE = 2;
export const STOP = 3;
export const TRAILING_STOP = 4;
export const TAKE_PROFIT = 5;
/** The stop, in a bar that touched the target too. */
export const BOTH_TOUCHED = 6;

export const isInsideBar = (kind: number): boolean => kind > REBALANCE;

/**
 * Target weights as a list of changes, in the order in which they happen. An event at bar b was decided at
 * the close of b - 1, or happens inside b at `price`. Either way it sets the symbol's target to `weight`.
 * An event may stand one bar past the data: that is the position to hold next.
 */
export class Plan {
  length = 0;
  bar = new Int32Array(64);
  symbol = new Int32Array(64);
  kind = new Uint8Array(64);
  weight = new Float64Array(64);
  price = new Float64Array(64);

  clear(): this {
    this.length = 0;
    return this;
  }

  add(bar: number, symbol: number, kind: number, weight: number, price: number): void {
    if (this.length === this.bar.length) this.#reserve(2 * this.length);
    const at = this.length++;
    this.bar[at] = bar;
    this.symbol[at] = symbol;
    this.kind[at] = kind;
    this.weight[at] = weight;
    this.price[at] = price;
  }

  /** Events sort by this: by bar, and the trade before what happens inside the bar. */
  moment(event: number): number {
    return 2 * this.bar[event] + (isInsideBar(this.kind[event]) ? 1 : 0);
  }

  /** Adds another plan's events, moved onto a calendar and a list of symbols that contain its own. */
  append(other: Plan, places: Int32Array | null, symbols: ArrayLike<number>): this {
    for (let event = 0; event < other.length; event++) {
      const own = other.bar[event];
      const kind = other.kind[event];
      const bar = !places ? own : isInsideBar(kind) ? places[own] : places[own - 1] + 1;
      this.add(bar, symbols[other.symbol[event]], kind, other.weight[event], other.price[event]);
    }
    return this;
  }

  /** Writes its events into `out` in their order of happening, keeping the order of those at one moment. */
  sortInto(out: Plan, bars: number): Plan {
    const starts = new Int32Array(2 * bars + 3);
    for (let event = 0; event < this.length; event++) starts[this.moment(event) + 1]++;
    for (let moment = 1; moment < starts.length; moment++) starts[moment] += starts[moment - 1];
    if (out.bar.length < this.length) out.#reserve(this.length);
    for (let event = 0; event < this.length; event++) {
      out.length = starts[this.moment(event)]++;
      out.add(this.bar[event], this.symbol[event], this.kind[event], this.weight[event], this.price[event]);
    }
    out.length = this.length;
    return out;
  }

  #reserve(size: number): void {
    const moved = <Column extends Int32Array | Uint8Array | Float64Array>(
      from: Column,
      to: Column,
    ): Column => {
      to.set(from);
      return to;
    };
    this.bar = moved(this.bar, new Int32Array(size));
    this.symbol = moved(this.symbol, new Int32Array(size));
    this.kind = moved(this.kind, new Uint8Array(size));
    this.weight = moved(this.weight, new Float64Array(size));
    this.price = moved(this.price, new Float64Array(size));
  }
}

/** Every symbol's target for a bar, before anything happens inside it. */
export function targetsAt(plan: Plan, bar: number, symbols: number): Float64Array {
  const targets = new Float64Array(symbols);
  for (let event = 0; event < plan.length && plan.moment(event) <= 2 * bar; event++) {
    if (plan.kind[event] !== REBALANCE) targets[plan.symbol[event]] = plan.weight[event];
  }
  return targets;
}
