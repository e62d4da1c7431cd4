import { exceeds, type Expression } from "#engine/formula/expression";
import { createResolver } from "#engine/formula/resolve";
import { steadyNumber } from "#engine/formula/steady";
import type { Params } from "#engine/formula/syntax";

export type Columns = Record<string, Float64Array>;

const TESTS = {
  ">": (a, b) => exceeds(a, b),
  "<": (a, b) => exceeds(b, a),
  ">=": (a, b) => !exceeds(b, a),
  "<=": (a, b) => !exceeds(a, b),
  "!=": (a, b) => exceeds(a, b) || exceeds(b, a),
  "==": (a, b) => !exceeds(a, b) && !exceeds(b, a),
  and: (a, b) => a !== 0 && b !== 0,
  or: (a, b) => a !== 0 || b !== 0,
};

/** The language bar by bar, with no cache and no short cut: what the real evaluator must agree with. */
export function evaluatePlainly(expression: Expression, columns: Columns, params: Params = {}): Float64Array {
  const valuesOf = (part: Expression) => evaluatePlainly(part, columns, params);
  const pairwise = (a: Float64Array, b: Float64Array, holds) =>
    a.map((value, i) => (Number.isNaN(value) || Number.isNaN(b[i]) ? NaN : +holds(value, b[i])));
  // A stale value shows up any bar that a kernel leaves unwritten.
  const out = new Float64Array(columns.close.length).fill(Infinity);
  if (expression.steady) return out.fill(steadyNumber(expression, params));
  switch (expression.kind) {
    case "column":
      return columns[expression.name];
    case "compare":
    case "logic":
      return pairwise(valuesOf(expression.left), valuesOf(expression.right), TESTS[expression.operator]);
    case "not":
      return pairwise(valuesOf(expression.operand), out.fill(0), TESTS["=="]);
    case "cross": {
      const above = pairwise(valuesOf(expression.left), valuesOf(expression.right), exceeds);
      return pairwise(
        above,
        above.map((_, i) => above[i - 1]),
        TESTS[">"],
      );
    }
    case "kernel":
      expression.kernel(
        out,
        expression.series.map(valuesOf),
        expression.numbers.map((n) => steadyNumber(n, params)),
      );
      return out;
    default:
      throw new Error(`${expression.text} needs a second symbol`);
  }
}

export function valuesOfFormula(
  text: string,
  given: Record<string, ArrayLike<number>>,
  params: Params = {},
): number[] {
  const columns = Object.fromEntries(
    Object.entries(given).map(([name, values]) => [name, Float64Array.from(values)]),
  );
  const resolve = createResolver({ lines: {}, params: Object.keys(params), columns: Object.keys(columns) });
  return [...evaluatePlainly(resolve(text), columns, params)];
}
