/** Stretches of bars, as rising edges: the first bar of each, then the bar after its last. Never changed once made. */
export type Runs = readonly number[];

export const NEVER: Runs = [];

/** `keep` has one bit for each case: 2 in `a` only, 4 in `b` only, 8 in both. */
function combine(a: Runs, b: Runs, keep: number): Runs {
  const edges: number[] = [];
  let i = 0;
  let j = 0;
  while (i < a.length || j < b.length) {
    const bar = j === b.length || (i < a.length && a[i] < b[j]) ? a[i] : b[j];
    if (i < a.length && a[i] === bar) i++;
    if (j < b.length && b[j] === bar) j++;
    if (((keep >> ((i & 1) | ((j & 1) << 1))) & 1) !== (edges.length & 1)) edges.push(bar);
  }
  return edges;
}

export const both = (a: Runs, b: Runs): Runs => combine(a, b, 8);
export const either = (a: Runs, b: Runs): Runs => combine(a, b, 14);
export const without = (a: Runs, b: Runs): Runs => combine(a, b, 2);

/** Each run less its first bar. */
export function afterFirstBars(runs: Runs): Runs {
  const edges: number[] = [];
  for (let i = 0; i < runs.length; i += 2)
    if (runs[i] + 1 < runs[i + 1]) edges.push(runs[i] + 1, runs[i + 1]);
  return edges;
}

export function definedRuns(values: Float64Array): Runs {
  const edges: number[] = [];
  const bars = values.length;
  for (let bar = 0; bar < bars;) {
    while (bar < bars && Number.isNaN(values[bar])) bar++;
    if (bar === bars) break;
    edges.push(bar);
    while (bar < bars && !Number.isNaN(values[bar])) bar++;
    edges.push(bar);
  }
  return edges;
}

export function paint(out: Float64Array, runs: Runs, value: number): void {
  for (let i = 0; i < runs.length; i += 2) out.fill(value, runs[i], runs[i + 1]);
}
