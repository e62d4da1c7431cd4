import { Problem } from "../problem.ts";
import { exceeds, type Expression } from "./expression.ts";
import type { Comparison, Params, ParamValue } from "./syntax.ts";

// Steady arithmetic runs the same kernels as series do, on one bar that is reused.
const RESULT = new Float64Array(1);
const OPERANDS = [new Float64Array(1), new Float64Array(1), new Float64Array(1)];
const NO_NUMBERS: number[] = [];

function compare(operator: Comparison, a: number, b: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  if (exceeds(a, b)) return +(operator === ">" || operator === ">=" || operator === "!=");
  if (exceeds(b, a)) return +(operator === "<" || operator === "<=" || operator === "!=");
  return +(operator === "==" || operator === "<=" || operator === ">=");
}

const truthOf = (expression: Expression, params: Params): number =>
  Math.abs(Math.sign(steadyNumber(expression, params)));

/** The value of an expression that reads no bar. A condition is 1 or 0, and what is undefined is NaN. */
export function steadyValue(expression: Expression, params: Params): ParamValue {
  if (!expression.steady) {
    throw new Problem(
      "formula",
      `${expression.text} changes from bar to bar. Use only parameters and numbers here.`,
    );
  }
  switch (expression.kind) {
    case "constant":
      return expression.value;
    case "param": {
      const value = params[expression.name];
      if (typeof value === "number" || typeof value === "string") return value;
      throw new Problem("formula", `The parameter "${expression.name}" has no value. Give it one.`);
    }
    case "not":
      return 1 - truthOf(expression.operand, params);
    case "logic": {
      const left = truthOf(expression.left, params);
      const right = truthOf(expression.right, params);
      return expression.operator === "and" ? Math.min(left, right) : Math.max(left, right);
    }
    case "compare": {
      const { operator, left, right } = expression;
      if (operator !== "==" && operator !== "!=") {
        return compare(operator, steadyNumber(left, params), steadyNumber(right, params));
      }
      const a = steadyValue(left, params);
      const b = steadyValue(right, params);
      return typeof a === "number" && typeof b === "number"
        ? compare(operator, a, b)
        : +((a === b) === (operator === "=="));
    }
    default: {
      const { kernel, series } = expression as Extract<Expression, { kind: "kernel" }>;
      const first = steadyNumber(series[0], params);
      const second = series.length > 1 ? steadyNumber(series[1], params) : NaN;
      OPERANDS[2][0] = series.length > 2 ? steadyNumber(series[2], params) : NaN;
      OPERANDS[1][0] = second;
      OPERANDS[0][0] = first;
      kernel(RESULT, OPERANDS, NO_NUMBERS);
      return RESULT[0];
    }
  }
}

/** As `steadyValue`, where a choice parameter's text will not do. */
export function steadyNumber(expression: Expression, params: Params): number {
  const value = steadyValue(expression, params);
  if (typeof value === "number") return value;
  const { text } = expression;
  const fix = Number.isFinite(Number(value))
    ? "Write it without the quotes."
    : `Compare it, as in ${text} == "${value}".`;
  throw new Problem("formula", `${text} is the text "${value}", where a number is needed. ${fix}`);
}
