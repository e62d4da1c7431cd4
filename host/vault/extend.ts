import { mapColumns, type RawSeries } from "#engine/market/series";
import { countBefore } from "#engine/market/time";

const PRICES = ["open", "high", "low", "close", "adjustedClose"] as const;
type Price = (typeof PRICES)[number];

/** Pairs of indexes at which both have a bar, and how many bars of the overlap only one of them has. */
function align(kept: Float64Array, newer: Float64Array) {
  const common: [number[], number[]] = [[], []];
  let unpaired = 0;
  let [k, n] = [countBefore(kept, newer[0]), countBefore(newer, kept[0])];
  while (k < kept.length && n < newer.length) {
    if (kept[k] === newer[n]) {
      common[0].push(k++);
      common[1].push(n++);
      continue;
    }
    unpaired++;
    if (kept[k] < newer[n]) k++;
    else n++;
  }
  return { inKept: common[0], inNewer: common[1], unpaired };
}

function medianRatio(ratios: Float64Array): number {
  const known = ratios.filter((ratio) => ratio > 0).sort();
  return known[known.length >> 1] ?? 1;
}

export interface Extension {
  series: RawSeries;
  /** Bars of the overlap that differ by more than one rescaling, such as for a split, explains. */
  revised: number;
  overlap: number;
}

/** Every kept bar as it is, and the other copy's bars beyond them, rescaled so that the seam has no jump. */
export function extendSeries(kept: RawSeries, newer: RawSeries, olderToo: boolean): Extension {
  const { inKept, inNewer, unpaired } = align(kept.time, newer.time);
  const differs = new Uint8Array(inKept.length);
  const before = olderToo ? countBefore(newer.time, kept.time[0]) : 0;
  const after = countBefore(newer.time, kept.time[kept.time.length - 1] + 1);

  const join = (own: Float64Array, other: Float64Array | undefined, first = 1, last = 1) => {
    const joined = new Float64Array(before + own.length + newer.time.length - after).fill(NaN);
    joined.set(own, before);
    joined.set(other?.subarray(0, before).map((value) => value * first) ?? []);
    joined.set(other?.subarray(after).map((value) => value * last) ?? [], before + own.length);
    return joined;
  };
  const ratiosOf = (own: Float64Array, other: Float64Array) =>
    Float64Array.from(inKept, (k, pair) => own[k] / other[inNewer[pair]]);
  const joinPrices = (name: Price, own: Float64Array) => {
    const basis = name === "adjustedClose" ? name : "close";
    const ratios = ratiosOf(kept[basis] ?? kept.close, newer[basis] ?? newer.close);
    const other = newer[name];
    if (other) {
      const scale = medianRatio(ratios);
      // Vendors round again after they adjust, so rescaled prices agree less closely.
      const tolerance = Math.abs(scale - 1) < 1e-5 ? 1e-5 : 1e-3;
      ratiosOf(own, other).forEach((ratio, pair) => {
        if (Math.abs(ratio / scale - 1) > tolerance) differs[pair] = 1;
      });
    }
    const known = ratios.filter((ratio) => ratio > 0);
    return join(own, other ?? newer.close, known.at(0), known.at(-1));
  };

  const joiners = new Map<Float64Array, () => Float64Array>([[kept.time, () => join(kept.time, newer.time)]]);
  for (const name of PRICES) {
    const own = kept[name];
    if (own) joiners.set(own, () => joinPrices(name, own));
  }
  for (const [name, own] of kept.extras) joiners.set(own, () => join(own, newer.extras.get(name)));
  const series = mapColumns(kept, (own) => joiners.get(own)?.() ?? join(own, newer.volume));
  return { series, revised: unpaired + differs.reduce((sum, flag) => sum + flag, 0), overlap: inKept.length };
}
