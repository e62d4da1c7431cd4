import type { ParamValue } from "../formula/syntax.ts";
import { gridSize, listCandidates } from "./candidates.ts";
import type { Space } from "./space.ts";

const isPlain = ({ where, budget }: Space): boolean => where === undefined && budget === undefined;

const everyAxis = ({ axes, fixed }: Space): Space["axes"] => [
  ...axes,
  ...Object.entries(fixed).map(([name, value]) => ({ name, values: [value] })),
];

/** Gives each distinct pair of name and value a random-looking 52-bit number. A candidate is the sum of its own. */
function createTagger(): (name: string, value: ParamValue) => number {
  const tags = new Map<string, number>();
  const mix = (seed: number) => {
    const once = Math.imul(seed ^ (seed >>> 16), 0x7feb352d);
    const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  return (name, value) => {
    const key = JSON.stringify([name, value]);
    if (!tags.has(key)) tags.set(key, (mix(2 * tags.size + 1) >>> 12) * 2 ** 32 + mix(2 * tags.size + 2));
    return tags.get(key) ?? 0;
  };
}

/** How many different sets of parameters the spaces hold between them. The largest plain grid is never listed. */
export function countDistinct(spaces: readonly Space[]): number {
  const [largest] = spaces.filter(isPlain).sort((a, b) => gridSize(b) - gridSize(a));
  const counted = new Map(
    largest ? everyAxis(largest).map(({ name, values }) => [name, new Set(values)]) : [],
  );
  const tagOf = createTagger();
  const lists = spaces.filter((space) => space !== largest).map(listCandidates);
  const others = new Float64Array(lists.reduce((sum, { count }) => sum + count, 0));
  let length = 0;
  for (const { space, count, steps } of lists) {
    const width = space.axes.length;
    const axes = everyAxis(space).map(({ name, values }) => ({
      tags: values.map((value) => tagOf(name, value)),
      inside: values.map((value) => counted.get(name)?.has(value) === true),
    }));
    for (let candidate = 0; candidate < count; candidate++) {
      let tag = 0;
      let isCounted = largest !== undefined && axes.length === counted.size;
      for (let axis = 0; axis < axes.length; axis++) {
        const step = axis < width ? steps[candidate * width + axis] : 0;
        tag += axes[axis].tags[step];
        if (tag >= 2 ** 52) tag -= 2 ** 52;
        isCounted &&= axes[axis].inside[step];
      }
      if (!isCounted) others[length++] = tag;
    }
  }
  const sorted = others.subarray(0, length).sort();
  let distinct = largest ? gridSize(largest) : 0;
  for (let i = 0; i < length; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) distinct++;
  return distinct;
}
