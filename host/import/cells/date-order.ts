import { DAY } from "#engine/market/time";
import { DATE_ORDERS, type DateOrder, type Readings } from "./dates.ts";

/** Gathers a column's dates until they tell which order they are in. */
export class OrderEvidence {
  #possible: DateOrder[] = [...DATE_ORDERS];
  readonly #days = new Map<string, Readings>();
  readonly #clocks = new Set<number>();

  /** Gives true once only one order is left. */
  add(day: string, readings: Readings, clock: number): boolean {
    const possible = this.#possible.filter((order) => !Number.isNaN(readings[order]));
    // A date that fits no order is reported with its row when the bars are read.
    if (possible.length === 0) return false;
    this.#possible = possible;
    this.#days.set(day, readings);
    if (this.#clocks.size < 3) this.#clocks.add(clock);
    return possible.length === 1;
  }

  /** The orders that remain believable. More than one means that the file is truly ambiguous. */
  orders(): DateOrder[] {
    const days = [...this.#days.values()];
    let shapes = this.#possible
      .filter(
        (order, at, all) => !all.slice(0, at).some((other) => days.every((day) => day[other] === day[order])),
      )
      .map((order) => ({ order, ...this.#shapeOf(days.map((day) => day[order])) }));
    const keep = (test: (shape: (typeof shapes)[number]) => boolean): void => {
      if (shapes.some(test)) shapes = shapes.filter(test);
    };

    // Read the wrong way, regular bars fall into clumps with long holes between them.
    const evenest = Math.min(...shapes.map(({ unevenness }) => unevenness));
    keep(({ unevenness }) => unevenness < 5 * evenest);
    keep(({ order, usualStep }) => order !== "year-first" || usualStep < 360 * DAY);
    keep(({ inOrder }) => inOrder);
    return shapes.map(({ order }) => order);
  }

  #shapeOf(days: number[]): { unevenness: number; usualStep: number; inOrder: boolean } {
    const stepsOf = (times: number[]): number[] => times.slice(1).map((time, at) => time - times[at]);
    const asWritten = stepsOf(days);
    const steps = stepsOf([...new Set(days)].sort((a, b) => a - b)).sort((a, b) => a - b);
    const usualStep = steps[(steps.length - 1) >> 1] ?? DAY;
    const isIntraday = this.#clocks.size > 2;
    return {
      unevenness: (steps.at(-1) ?? DAY) / (isIntraday ? DAY : usualStep),
      usualStep,
      inOrder: asWritten.every((step) => step >= 0) || asWritten.every((step) => step <= 0),
    };
  }
}
