import fc from "fast-check";
import { expect, test } from "vitest";
import { type Scope, termOf } from "#engine/formula/evaluate/terms";
import { createResolver } from "#engine/formula/resolve";
import { type Columns, evaluatePlainly } from "../../support/plain-evaluator.ts";
import {
  RANDOM_VOCABULARY,
  randomColumns,
  randomFormula,
  randomParams,
} from "../../support/random-formula.ts";

const BARS = 160;
const resolve = createResolver(RANDOM_VOCABULARY);
const seeds = fc.noBias(fc.nat());
let scopes = 0;

/** Each has a name of its own, so that no cache can answer for bars that it has not read. */
function scopeOf({ time, close, mood, ...others }: Columns, varying: string[] = []): Scope {
  const series = { name: "A", time, close, ...others, extras: new Map([["mood", mood]]) };
  // The other symbol is this one, known a bar late.
  const other = () => ({ scope, known: Int32Array.from(time, (_, bar) => bar - 1) });
  const scope: Scope = { series, name: `look-ahead ${scopes++}`, varying, other, terms: new Map() };
  return scope;
}

const eachColumn = (
  columns: Columns,
  change: (column: Float64Array, name: string) => Float64Array,
): Columns =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, change(column, name)]));

test("changing or removing later bars never changes an earlier value", () => {
  const cuts = fc.noBias(fc.integer({ min: 1, max: BARS - 1 }));
  const property = fc.property(
    randomFormula(3, ["B"]),
    randomParams,
    seeds,
    cuts,
    (formula, params, seed, cut) => {
      const [real, another]: Columns[] = [randomColumns(seed, BARS), randomColumns(seed + 1, BARS)];
      const spliced = eachColumn(real, (column, name) =>
        column.map((value, i) => (i < cut ? value : another[name][i])),
      );
      const early = (columns: Columns) =>
        termOf(resolve(formula), scopeOf(columns)).values(params).slice(0, cut);
      expect(early(spliced)).toEqual(early(real));
      expect(early(eachColumn(real, (column) => column.slice(0, cut)))).toEqual(early(real));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("through a search, the evaluator gives the plain reading of each candidate, and never an infinity", () => {
  const searches = fc.array(randomParams, { minLength: 3, maxLength: 3 });
  const property = fc.property(randomFormula(), searches, seeds, (formula, candidates, seed) => {
    const columns = randomColumns(seed, BARS);
    const term = termOf(resolve(formula), scopeOf(columns, ["p", "q"]));
    for (const params of candidates) {
      const values = term.values(params);
      expect(values).toEqual(evaluatePlainly(resolve(formula), columns, params));
      expect(values.some((value) => Math.abs(value) === Infinity)).toBe(false);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});
