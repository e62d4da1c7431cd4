import type { Objective } from "../book/objectives.ts";
import type { Params, ParamValue } from "../formula/syntax.ts";
import { countBefore } from "../market/time.ts";
import { median } from "../statistics/summary.ts";
import { type Candidates, constraintOf, paramsAt } from "./candidates.ts";
import { tidy } from "./space.ts";

const TIE = 1e-9;

/** How a winner is chosen from a window's scores. */
export interface Rule {
  objective: Objective;
  minTrades: number;
  pick: "best" | "plateau";
}

function bestScore(scores: Float64Array): number {
  let best = -Infinity;
  for (let i = 0; i < scores.length; i++) if (scores[i] > best) best = scores[i];
  return best;
}

/** The earliest of those that tie for the best score, or -1 if none has one. */
export function bestOf(scores: Float64Array): number {
  const least = bestScore(scores) - TIE;
  for (let i = 0; i < scores.length; i++) if (scores[i] >= least) return i;
  return -1;
}

/** 1 + the number that scored strictly higher. One with no score is below all that have one. */
export function rankOf(scores: Float64Array, candidate: number): number {
  const own = Number.isNaN(scores[candidate]) ? -Infinity : scores[candidate];
  let rank = 1;
  for (let i = 0; i < scores.length; i++) if (scores[i] > own + TIE) rank++;
  return rank;
}

export function plateauOf(scores: Float64Array, objective: Objective): number[] {
  const best = bestScore(scores);
  const least = best - (objective === "sharpe" ? 0.1 : 0.1 * Math.abs(best)) - TIE;
  const members: number[] = [];
  for (let i = 0; i < scores.length; i++) if (scores[i] >= least) members.push(i);
  return members;
}

const areNumbers = (values: ParamValue[]): values is number[] =>
  values.every((value) => typeof value === "number");

/** The most frequent, the last to occur breaking a tie. */
function commonest(values: ParamValue[]): ParamValue {
  const counts = new Map<ParamValue, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return values.reduce((best, value) => ((counts.get(value) ?? 0) >= (counts.get(best) ?? 0) ? value : best));
}

/** Where a value lies on an axis, in grid steps. Numbers go by size, and may lie between two steps. */
function placerOf(values: ParamValue[]): (value: ParamValue) => number {
  if (!areNumbers(values)) return (value) => values.indexOf(value);
  const sorted = Float64Array.from(values).sort();
  return (value) => {
    const above = Math.min(countBefore(sorted, Number(value)), sorted.length - 1);
    return above === 0 ? 0 : above - (sorted[above] - Number(value)) / (sorted[above] - sorted[above - 1]);
  };
}

const valuesTaken = ({ space: { axes }, steps }: Candidates, members: number[], axis: number): ParamValue[] =>
  members.map((member) => axes[axis].values[steps[member * axes.length + axis]]);

/** `centre` is in grid steps. The earliest wins a tie. */
function nearest({ space, steps }: Candidates, members: Iterable<number>, centre: number[]): number {
  const places = space.axes.map(({ values }) => values.map(placerOf(values)));
  let [found, least] = [-1, Infinity];
  for (const member of members) {
    let distance = 0;
    for (let axis = 0; axis < places.length; axis++)
      distance += (places[axis][steps[member * places.length + axis]] - centre[axis]) ** 2;
    if (distance < least - TIE) [found, least] = [member, distance];
  }
  return found;
}

/** -1 if no candidate can win. */
export function winnerOf(scores: Float64Array, candidates: Candidates, { pick, objective }: Rule): number {
  if (pick === "best") return bestOf(scores);
  const members = plateauOf(scores, objective);
  const centre = candidates.space.axes.map(({ values }, axis) =>
    median(valuesTaken(candidates, members, axis).map(placerOf(values))),
  );
  return nearest(candidates, members, centre);
}

/** The median of the folds' winners, given in the folds' order. `moved` says that it failed `where`. */
export function medianConfig(candidates: Candidates, winners: number[]): { params: Params; moved: boolean } {
  const { axes, fixed } = candidates.space;
  const middle = axes.map(({ values }, axis) => {
    const taken = valuesTaken(candidates, winners, axis);
    if (!areNumbers(values) || !areNumbers(taken)) return commonest(taken);
    return values.every(Number.isInteger) ? Math.floor(median(taken) + 0.5) : tidy(median(taken));
  });
  const params = { ...Object.fromEntries(axes.map(({ name }, axis) => [name, middle[axis]])), ...fixed };
  if (constraintOf(candidates.space)(params)) return { params, moved: false };
  const centre = axes.map(({ values }, axis) => placerOf(values)(middle[axis]));
  return {
    params: paramsAt(candidates, nearest(candidates, new Uint8Array(candidates.count).keys(), centre)),
    moved: true,
  };
}
