import { BOTH_TOUCHED, STOP, TAKE_PROFIT, TRAILING_STOP } from "./plan.ts";

export interface Prices {
  open: Float64Array;
  high: Float64Array;
  low: Float64Array;
  /** What an order placed at each bar's close pays. */
  fills: Float64Array;
}

const TOUCH = 1e-9;

/** Watches one position for its stop, target and trailing stop. A short is a long on negated prices. */
export class StopWatch {
  /** How and where the position ended, once `find` has given a bar. */
  kind = STOP;
  price = NaN;
  readonly #prices: Prices;
  #side = 1;
  #stop = NaN;
  #target = NaN;
  #trail = NaN;
  #best = NaN;

  constructor(prices: Prices) {
    this.#prices = prices;
  }

  /** Distances are fractions of the fill, and Infinity where there is no such exit. */
  enter(side: number, signalBar: number, stopLoss: number, takeProfit: number, trail: number): void {
    const fill = this.#prices.fills[signalBar];
    this.#side = side;
    this.#stop = side * fill * (1 - side * stopLoss);
    this.#target = side * fill * (1 + side * takeProfit);
    this.#trail = trail;
    this.#best = side * fill;
  }

  /** The first bar from `from` up to and including `last` in which the position ends, or -1. */
  find(from: number, last: number): number {
    const side = this.#side;
    const { high, low } = this.#prices;
    const worst = side > 0 ? low : high;
    const best = side > 0 ? high : low;
    const trails = this.#trail < Infinity;
    const kept = 1 - side * this.#trail;
    const reach = touchable(this.#target, -1);
    let peak = this.#best;
    let stop = trails ? Math.max(this.#stop, peak * kept) : this.#stop;
    let floor = touchable(stop, 1);
    for (let bar = from; bar <= last; bar++) {
      const top = side * best[bar];
      const stopped = side * worst[bar] <= floor;
      if (stopped || top >= reach) {
        this.#settle(side * this.#prices.open[bar], stop, stopped, top >= reach);
        return bar;
      }
      if (trails && top > peak) {
        peak = top;
        stop = Math.max(stop, peak * kept);
        floor = touchable(stop, 1);
      }
    }
    this.#best = peak;
    return -1;
  }

  #settle(open: number, stop: number, stopped: boolean, reached: boolean): void {
    const stopKind = stop > this.#stop ? TRAILING_STOP : STOP;
    let price = open;
    if (open <= touchable(stop, 1)) this.kind = stopKind;
    else if (open >= touchable(this.#target, -1)) this.kind = TAKE_PROFIT;
    else {
      // The order of the high and the low is unknown, so the worse is taken.
      this.kind = !stopped ? TAKE_PROFIT : reached ? BOTH_TOUCHED : stopKind;
      price = stopped ? stop : this.#target;
    }
    this.price = this.#side * price;
  }
}

/** A level moved up or down by the margin within which it counts as touched. */
const touchable = (level: number, direction: number): number =>
  level * (1 + (level < 0 ? -direction : direction) * TOUCH);
