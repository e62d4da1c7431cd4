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

/** Each searched parameter's median among some candidates, or for a choice its most frequent value. */
function middleOf({ space, steps }: Candidates, members: number[]): ParamValue[] {
  return space.axes.map(({ values }, axis) => {
    const taken = members.map((member) => values[steps[member * space.axes.length + axis]]);
    return areNumbers(values) && areNumbers(taken) ? tidy(median(taken)) : commonest(taken);
  });
}

/** For each value of an axis, how many grid steps it lies from `centre`. Different choices are one step apart. */
function stepsFrom(values: ParamValue[], centre: ParamValue): number[] {
  if (!areNumbers(values) || typeof centre !== "number")
    return values.map((value) => (value === centre ? 0 : 1));
  const sorted = Float64Array.from(values).sort();
  const above = Math.min(countBefore(sorted, centre), sorted.length - 1);
  const place = above === 0 ? 0 : above - (sorted[above] - centre) / (sorted[above] - sorted[above - 1]);
  return values.map((value) => countBefore(sorted, value) - place);
}

function nearest({ space, steps }: Candidates, members: Iterable<number>, centre: ParamValue[]): number {
  const offsets = space.axes.map(({ values }, axis) => stepsFrom(values, centre[axis]));
  let [found, least] = [-1, Infinity];
  for (const member of members) {
    let distance = 0;
    for (let axis = 0; axis < offsets.length; axis++)
      distance += offsets[axis][steps[member * offsets.length + axis]] ** 2;
    if (distance < least - TIE) [found, least] = [member, distance];
  }
  return found;
}

/** -1 if no candidate can win. */
export function winnerOf(scores: Float64Array, candidates: Candidates, { pick, objective }: Rule): number {
  if (pick === "best") return bestOf(scores);
  const members = plateauOf(scores, objective);
  return members.length === 0 ? -1 : nearest(candidates, members, middleOf(candidates, members));
}

/** The median of the folds' winners, given in the folds' order. `moved` says that it failed `where`. */
export function medianConfig(candidates: Candidates, winners: number[]): { params: Params; moved: boolean } {
  const { axes, fixed } = candidates.space;
  const middle = middleOf(candidates, winners).map((value, axis) =>
    typeof value === "number" && axes[axis].values.every(Number.isInteger) ? Math.floor(value + 0.5) : value,
  );
  const params = { ...Object.fromEntries(axes.map(({ name }, axis) => [name, middle[axis]])), ...fixed };
  if (constraintOf(candidates.space)(params)) return { params, moved: false };
  return {
    params: paramsAt(candidates, nearest(candidates, new Uint8Array(candidates.count).keys(), middle)),
    moved: true,
  };
}
