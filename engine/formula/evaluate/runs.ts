/** Stretches of bars, as rising edges: the first bar of each, then the bar after its last. Never changed once made. */
export type Runs = Int32Array;

export const NEVER: Runs = new Int32Array(0);

export const between = (from: number, to: number): Runs => (from < to ? Int32Array.of(from, to) : NEVER);

let scratch = new Int32Array(1024);

/** Room for so many edges, until the next call. Runs are gathered there and then copied out. */
export function roomFor(edges: number): Int32Array {
  if (scratch.length < edges) scratch = new Int32Array(edges);
  return scratch;
}

/** Whether `outer` is one run that takes in all of `inner`, as the bars on which a formula is defined mostly are. */
const covers = (outer: Runs, inner: Runs): boolean =>
  inner.length === 0 || (outer.length === 2 && outer[0] <= inner[0] && inner[inner.length - 1] <= outer[1]);

/** `keep` has one bit for each case: 2 in `a` only, 4 in `b` only, 8 in both. */
function combine(a: Runs, b: Runs, keep: number): Runs {
  const edges = roomFor(a.length + b.length + 1);
  let count = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const bar = j === b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
    if (i < a.length && a[i] === bar) i++;
    if (j < b.length && b[j] === bar) j++;
    edges[count] = bar;
    count += ((keep >> ((i & 1) | ((j & 1) << 1))) ^ count) & 1;
  }
  return edges.slice(0, count);
}

export const both = (a: Runs, b: Runs): Runs => (covers(a, b) ? b : covers(b, a) ? a : combine(a, b, 8));
export const either = (a: Runs, b: Runs): Runs => combine(a, b, 14);
export const without = (a: Runs, b: Runs): Runs => combine(a, b, 2);

/** Each run less its first bar. */
export function afterFirstBars(runs: Runs): Runs {
  const edges = roomFor(runs.length);
  let count = 0;
  for (let i = 0; i < runs.length; i += 2) {
    edges[count] = runs[i] + 1;
    edges[count + 1] = runs[i + 1];
    if (runs[i] + 1 < runs[i + 1]) count += 2;
  }
  return edges.slice(0, count);
}

export function definedRuns(values: Float64Array): Runs {
  const bars = values.length;
  const edges = roomFor(bars + 2);
  let count = 0;
  for (let bar = 0; bar < bars;) {
    while (bar < bars && Number.isNaN(values[bar])) bar++;
    if (bar === bars) break;
    edges[count++] = bar;
    // A NaN spoils a sum, so four bars take one test.
    while (
      bar + 4 <= bars &&
      !Number.isNaN(values[bar] + values[bar + 1] + (values[bar + 2] + values[bar + 3]))
    )
      bar += 4;
    while (bar < bars && !Number.isNaN(values[bar])) bar++;
    edges[count++] = bar;
  }
  return edges.slice(0, count);
}

export function paint(out: Float64Array, runs: Runs, value: number): void {
  for (let i = 0; i < runs.length; i += 2) out.fill(value, runs[i], runs[i + 1]);
}
