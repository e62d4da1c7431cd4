function merge(a: Float64Array, b: Float64Array): Float64Array {
  // Most symbols share one calendar, so first look for a time that `a` lacks.
  let i = 0;
  let j = 0;
  for (; i < a.length && j < b.length && a[i] <= b[j]; i++) if (a[i] === b[j]) j++;
  if (j === b.length) return a;

  const merged = new Float64Array(a.length + b.length - j);
  merged.set(a.subarray(0, i));
  let count = i;
  while (i < a.length || j < b.length) {
    const next = Math.min(i < a.length ? a[i] : Infinity, j < b.length ? b[j] : Infinity);
    if (i < a.length && a[i] === next) i++;
    if (j < b.length && b[j] === next) j++;
    merged[count++] = next;
  }
  return merged.slice(0, count);
}

/** Every time that any of the rising lists has, once. It is the longest list itself if that has them all. */
export function unionOfTimes(times: Float64Array[]): Float64Array {
  return times.length ? times.toSorted((a, b) => b.length - a.length).reduce(merge) : new Float64Array(0);
}
