import { Problem } from "../problem.ts";
import type { Expression } from "./expression.ts";
import { ARITHMETIC, negate } from "./kernels/pointwise.ts";
import { BINDING, type Operator } from "./parse.ts";
import type { Arithmetic, Comparison, ParamValue } from "./syntax.ts";

export const MOST_DEPTH = 400;
/** In characters or in operations, whichever is more, with every line written out wherever it is used. */
const MOST_SIZE = 100_000;

export const tooLarge = (): Problem =>
  new Problem(
    "formula",
    "With its named lines written out, the formula is too large or too deep. Simplify it.",
  );

type Bare<E> = E extends Expression ? Omit<E, "text" | "params" | "steady"> : never;
type Shape = Bare<Expression>;

export function operandsOf(shape: Shape): Expression[] {
  if ("left" in shape) return [shape.left, shape.right];
  if (shape.kind === "kernel") return [...shape.series, ...shape.numbers];
  if (shape.kind === "not") return [shape.operand];
  return shape.kind === "of" ? [shape.body] : [];
}

export const quote = (text: string): string => (text.includes('"') ? `'${text}'` : `"${text}"`);

/** Makes expressions, and gives the same object whenever the canonical text is the same. */
export class Interner {
  private readonly byText = new Map<string, Expression>();
  private readonly measures = new Map<Expression, { binding: number; depth: number; size: number }>();

  /** `pointwise` says that it is steady if its operands are. */
  make(text: string, shape: Shape, pointwise: boolean, binding = Infinity): Expression {
    const known = this.byText.get(text);
    if (known) return known;
    const operands = operandsOf(shape);
    const measures = operands.map((operand) => this.measures.get(operand)!);
    const depth = 1 + Math.max(0, ...measures.map((measure) => measure.depth));
    const size = measures.reduce((total, measure) => total + measure.size, 1);
    if (depth > MOST_DEPTH || Math.max(size, text.length) > MOST_SIZE) throw tooLarge();
    const names = shape.kind === "param" ? [shape.name] : operands.flatMap((operand) => operand.params);
    const steady = pointwise && operands.every((operand) => operand.steady);
    const expression = { ...shape, text, params: [...new Set(names)].sort(), steady };
    this.byText.set(text, expression);
    this.measures.set(expression, { binding, depth, size });
    return expression;
  }

  constant(value: ParamValue): Expression {
    if (typeof value === "string") return this.make(quote(value), { kind: "constant", value }, true);
    return this.make(String(value), { kind: "constant", value }, true, value < 0 ? BINDING.negate : Infinity);
  }

  param(name: string): Expression {
    return this.make(name, { kind: "param", name }, true);
  }

  column(name: string): Expression {
    // Formulas cannot name the time, so a parameter may be called that, and their texts must differ.
    return this.make(name === "time" ? "time()" : name, { kind: "column", name }, false);
  }

  unary(operator: "-" | "not", operand: Expression): Expression {
    if (operator === "not") {
      return this.make(
        `not ${this.within(operand, BINDING.not)}`,
        { kind: "not", operand },
        true,
        BINDING.not,
      );
    }
    if (operand.kind === "constant") return this.constant(0 - Number(operand.value));
    const shape: Shape = { kind: "kernel", name: "negate", kernel: negate, series: [operand], numbers: [] };
    return this.make(`-${this.within(operand, BINDING.negate)}`, shape, true, BINDING.negate);
  }

  binary(operator: Operator, left: Expression, right: Expression): Expression {
    const binding = BINDING[operator];
    const compares = binding === BINDING["<"];
    const groupsLeft = operator !== "^" && !compares;
    const text = `${this.within(left, groupsLeft ? binding : binding + 1)} ${operator} ${this.within(right, binding + 1)}`;
    let shape: Shape;
    if (operator === "and" || operator === "or") shape = { kind: "logic", operator, left, right };
    else if (compares) shape = { kind: "compare", operator: operator as Comparison, left, right };
    else {
      const kernel = ARITHMETIC[operator as Arithmetic];
      shape = { kind: "kernel", name: operator, kernel, series: [left, right], numbers: [] };
    }
    return this.make(text, shape, true, binding);
  }

  /** Its text, in brackets if it binds less tightly than its place needs. */
  private within(operand: Expression, binding: number): string {
    return this.measures.get(operand)!.binding < binding ? `(${operand.text})` : operand.text;
  }
}
