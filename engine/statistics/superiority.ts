// Hansen's test of superior predictive ability: does any candidate of a search truly beat the benchmark?
import { type Blocks, createTotaller } from "./blocks.ts";
import { mean } from "./summary.ts";

export interface SuperiorityState {
  /** The highest studentised mean excess return so far, or 0. */
  statistic: number;
  /** The same in each draw, with the candidates recentred so that none beats the benchmark. */
  maxima: Float64Array;
}

export interface Superiority {
  /** One candidate's returns less the benchmark's, on as many bars as the blocks were drawn for. */
  add(excessReturns: Float64Array): void;
  state(): SuperiorityState;
}

/** Takes candidates one at a time and keeps none. Every worker must use the same blocks. */
export function createSuperiority(blocks: Blocks): Superiority {
  const draws = blocks.ends.length;
  const total = createTotaller(blocks);
  const totals = new Float64Array(draws);
  const maxima = new Float64Array(draws);
  let statistic = 0;
  return {
    add(excessReturns) {
      const count = excessReturns.length;
      const observed = mean(excessReturns) * count;
      total(excessReturns, totals);
      let squares = 0;
      for (let draw = 0; draw < draws; draw++) squares += (totals[draw] - observed) ** 2;
      const error = Math.sqrt(squares / draws);
      // A candidate that is the benchmark but for rounding has nothing to studentise.
      if (!(error > 1e-13 * count)) return;
      statistic = Math.max(statistic, observed / error);
      // The consistent p-value leaves plainly poor candidates where they are, so they cannot mask a good one.
      const poor = observed / error < -Math.sqrt(2 * Math.log(Math.log(Math.max(3, count))));
      const centre = poor ? 0 : observed;
      for (let draw = 0; draw < draws; draw++) {
        const value = (totals[draw] - centre) / error;
        if (value > maxima[draw]) maxima[draw] = value;
      }
    },
    state: () => ({ statistic, maxima: maxima.slice() }),
  };
}

/** The chance of so good a best candidate if none beat the benchmark. The data counts as a draw, so it is never 0. */
export function superiorityPValue(states: SuperiorityState[]): number {
  const statistic = Math.max(...states.map((state) => state.statistic));
  const reached = states[0].maxima.filter((_, draw) =>
    states.some(({ maxima }) => maxima[draw] >= statistic),
  );
  return (reached.length + 1) / (states[0].maxima.length + 1);
}
