import { createResolver } from "../formula/resolve.ts";
import { steadyNumber } from "../formula/steady.ts";
import type { Params } from "../formula/syntax.ts";
import { Problem } from "../problem.ts";
import { seededRandom } from "../statistics/random.ts";
import { plural } from "../view/format.ts";
import type { Space } from "./space.ts";

export const MOST_CANDIDATES = 2_000_000;
const MOST_TO_FILTER = 10 * MOST_CANDIDATES;

export interface Candidates {
  space: Space;
  count: number;
  /** Candidate c takes value number steps[c × axes + a] of axis a. */
  steps: Int32Array;
}

export const gridSize = ({ axes }: Space): number =>
  axes.reduce((size, { values }) => size * values.length, 1);

export const searchedNames = ({ axes }: Space): string[] =>
  axes.filter(({ values }) => values.length > 1).map(({ name }) => name);

/** Pass `into` to reuse one object over many candidates. */
export function paramsAt(
  { space, steps }: Omit<Candidates, "count">,
  candidate: number,
  into?: Params,
): Params {
  const { axes } = space;
  const params = into ?? {};
  for (let axis = 0; axis < axes.length; axis++)
    params[axes[axis].name] = axes[axis].values[steps[candidate * axes.length + axis]];
  return into ?? { ...params, ...space.fixed };
}

export function someOf({ space, steps }: Candidates, indexes: ArrayLike<number>): Candidates {
  const width = space.axes.length;
  const taken = new Int32Array(indexes.length * width);
  for (let i = 0; i < indexes.length; i++)
    for (let axis = 0; axis < width; axis++) taken[i * width + axis] = steps[indexes[i] * width + axis];
  return { space, count: indexes.length, steps: taken };
}

/** Whether parameters pass the space's `where`. */
export function constraintOf({ where, axes, fixed }: Space): (params: Params) => boolean {
  if (where === undefined) return () => true;
  try {
    const condition = createResolver({
      lines: {},
      params: [...axes.map(({ name }) => name), ...Object.keys(fixed)],
    })(where);
    return (params) => Boolean(steadyNumber(condition, params));
  } catch (error) {
    throw error instanceof Problem ? new Problem(error.code, `In "where": ${error.message}`) : error;
  }
}

function passing(space: Space): (steps: Int32Array) => boolean {
  if (space.where === undefined) return () => true;
  const passes = constraintOf(space);
  const params = { ...space.fixed };
  return (steps) => passes(paramsAt({ space, steps }, 0, params));
}

const tooMany = (size: number, words: string): Problem =>
  new Problem(
    "too-large",
    `The ranges make ${words}${plural(size, "candidate")}, and a search takes at most ${plural(MOST_CANDIDATES, "candidate")}. Narrow them, or set a "budget" to search a sample.`,
  );

function wholeGrid(space: Space): Candidates {
  const { axes } = space;
  const size = gridSize(space);
  if (size > (space.where === undefined ? MOST_CANDIDATES : MOST_TO_FILTER)) throw tooMany(size, "");
  const passes = passing(space);
  const steps = new Int32Array(Math.min(size, MOST_CANDIDATES) * axes.length);
  const point = new Int32Array(axes.length);
  let count = 0;
  for (let index = 0; index < size; index++) {
    if (passes(point)) {
      if (count === MOST_CANDIDATES) throw tooMany(count, "more than ");
      for (let axis = 0; axis < axes.length; axis++) steps[count * axes.length + axis] = point[axis];
      count++;
    }
    for (let axis = axes.length - 1; axis >= 0 && ++point[axis] === axes[axis].values.length; axis--)
      point[axis] = 0;
  }
  return { space, count, steps: count === size ? steps : steps.slice(0, count * axes.length) };
}

function firstPrimes(count: number): number[] {
  const primes: number[] = [];
  for (let number = 2; primes.length < count; number++)
    if (primes.every((prime) => number % prime !== 0)) primes.push(number);
  return primes;
}

/** Kronecker's sequence covers a grid evenly, and its square roots are the same on every machine. */
function sample(space: Space, budget: number): Candidates {
  const { axes } = space;
  const random = seededRandom(space.seed);
  const strides = firstPrimes(axes.length).map(Math.sqrt);
  const offsets = axes.map(() => random());
  const passes = passing(space);
  const point = new Int32Array(axes.length);
  const tried = new Set<number>();
  const kept: number[] = [];
  if (gridSize(space) > Number.MAX_SAFE_INTEGER)
    throw new Problem("too-large", "The ranges make more than 9 × 10^15 candidates. Use longer steps.");
  for (let draw = 0; kept.length < budget && draw < 100_000 + 6 * budget; draw++) {
    let index = 0;
    axes.forEach(({ values }, axis) => {
      point[axis] = ((offsets[axis] + draw * strides[axis]) % 1) * values.length;
      index = index * values.length + point[axis];
    });
    if (!tried.has(index) && passes(point)) kept.push(index);
    tried.add(index);
  }
  const steps = new Int32Array(kept.length * axes.length);
  Float64Array.from(kept)
    .sort()
    .forEach((index, candidate) => {
      for (let axis = axes.length - 1, rest = index; axis >= 0; axis--) {
        steps[candidate * axes.length + axis] = rest % axes[axis].values.length;
        rest = Math.floor(rest / axes[axis].values.length);
      }
    });
  return { space, count: kept.length, steps };
}

/** In the order of the grid, the first axis varying slowest. No result has any part in which are drawn. */
export const listCandidates = (space: Space): Candidates =>
  space.budget === undefined ? wholeGrid(space) : sample(space, space.budget);
