import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineOf, runsAbove } from "#engine/formula/evaluate/compare";
import { both, definedRuns } from "#engine/formula/evaluate/runs";
import { normal, seededRandom } from "#engine/statistics/random";

/** A smooth wander with rare spikes, holes and flat stretches, which are what a corridor could miss. */
function wander(seed, bars, scale) {
  const random = seededRandom(seed);
  let [value, slope] = [0, 0];
  return Float64Array.from({ length: bars }, (_, bar) => {
    value += slope = 0.98 * slope + 0.01 * normal(random) - 0.0005 * value;
    const luck = random();
    if (luck < 0.001) return NaN;
    if (bar % 900 < 200) return scale * (1 + 1e-11 * normal(random));
    return scale * (luck < 0.004 ? -3 * value : value);
  });
}

test("skipping blocks finds the same runs as looking at every bar", () => {
  const bars = fc.oneof(fc.integer({ min: 1, max: 3000 }), fc.constantFrom(16, 128, 129, 1024));
  const property = fc.property(
    fc.nat(1e6),
    bars,
    fc.constantFrom(1, -1, 1e-9, 1e12),
    (seed, length, scale) => {
      const [a, b] = [wander(seed, length, scale), wander(seed + 1, length, scale)];
      const defined = both(definedRuns(a), definedRuns(b));
      const outlined = (values) => ({ values, outline: outlineOf(values) });
      expect(runsAbove(outlined(a), outlined(b), defined)).toEqual(
        runsAbove({ values: a }, { values: b }, defined),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
