import { Problem } from "../problem.ts";
import { plural } from "../view/format.ts";
import type { Expression, Vocabulary } from "./expression.ts";
import { FormulaProblem } from "./formula-problem.ts";
import { findFunction, type FormulaFunction } from "./functions.ts";
import { Interner, MOST_DEPTH, quote, tooLarge } from "./interner.ts";
import { meaningOf, missingVolume, symbolOf, unknownFunction } from "./names.ts";
import { parseFormula } from "./parse.ts";
import { steadyNumber } from "./steady.ts";
import type { Place, Syntax } from "./syntax.ts";

/** Inside a function's own formula, names are its arguments or columns, whatever the user has defined. */
interface Scope {
  /** The function that the user called. */
  caller: string;
  args: Map<string, Expression>;
}

const NO_BARS = new Float64Array(0);

const isText = (expression: Expression): boolean =>
  expression.kind === "constant" && typeof expression.value === "string";

function checkArity({ name, args, signature, variadic }: FormulaFunction, given: number, place: Place): void {
  const least = args.filter((arg) => arg.default === undefined).length;
  if (given >= least && (given <= args.length || variadic)) return;
  const bound = given < least ? "at least " : "at most ";
  const wanted =
    (least === args.length && !variadic ? "" : bound) +
    plural(given < least ? least : args.length, "argument");
  throw new FormulaProblem(`${name} takes ${wanted}, not ${given}. Write ${signature}.`, place);
}

class Resolver {
  private readonly vocabulary: Vocabulary;
  private readonly interner = new Interner();
  private readonly lines = new Map<string, Expression>();
  private readonly openLines: string[] = [];
  private depth = 0;

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  numeric(syntax: Syntax, scope?: Scope): Expression {
    const expression = this.resolve(syntax, scope);
    if (!isText(expression)) return expression;
    const message = 'Text can only be compared with a parameter, as in kind == "ema". Names take no quotes.';
    throw new FormulaProblem(message, syntax);
  }

  private resolve(syntax: Syntax, scope?: Scope): Expression {
    try {
      if (++this.depth > MOST_DEPTH) throw tooLarge();
      return this.build(syntax, scope);
    } catch (error) {
      // A fault with no place of its own takes that of the nearest piece which the user wrote.
      if (scope || !(error instanceof Problem) || error instanceof FormulaProblem) throw error;
      throw new FormulaProblem(error.message, syntax);
    } finally {
      this.depth--;
    }
  }

  private build(syntax: Syntax, scope?: Scope): Expression {
    switch (syntax.kind) {
      case "number":
      case "text":
        return this.interner.constant(syntax.value);
      case "name":
        return scope ? this.builtInName(syntax.name, scope) : this.name(syntax.name, syntax);
      case "unary":
        return this.interner.unary(syntax.operator, this.numeric(syntax.operand, scope));
      case "call":
        return this.call(syntax, scope);
      case "binary": {
        const { operator, left, right } = syntax;
        if (operator === "==" || operator === "!=") {
          const sides = [this.resolve(left, scope), this.resolve(right, scope)];
          const choices = sides.every((side) => isText(side) || side.kind === "param");
          if (choices || !sides.some(isText)) return this.interner.binary(operator, sides[0], sides[1]);
        }
        return this.interner.binary(operator, this.numeric(left, scope), this.numeric(right, scope));
      }
    }
  }

  private builtInName(name: string, { args, caller }: Scope): Expression {
    const missing = name === "volume" && missingVolume(this.vocabulary, caller);
    if (missing) throw new Problem("formula", missing);
    return args.get(name) ?? this.interner.column(name);
  }

  private name(typed: string, place: Place): Expression {
    const { kind, name } = meaningOf(typed, place, this.vocabulary);
    if (kind === "field") return this.apply(findFunction(name)!, [], name);
    if (kind === "line") return this.lines.get(name) ?? this.line(name, place);
    return this.interner[kind](name);
  }

  private line(name: string, place: Place): Expression {
    if (this.openLines.includes(name)) {
      const loop = [...this.openLines.slice(this.openLines.indexOf(name)), name].join(" → ");
      throw new FormulaProblem(`A line cannot use itself, but there is a cycle: ${loop}. Break it.`, place);
    }
    this.openLines.push(name);
    try {
      const expression = this.resolve(parseFormula(this.vocabulary.lines[name]));
      this.lines.set(name, expression);
      return expression;
    } catch (error) {
      if (!(error instanceof FormulaProblem)) throw error;
      const message = error.message.startsWith("In the line")
        ? error.message
        : `In the line "${name}": ${error.message}`;
      throw new FormulaProblem(message, place, { unknownName: error.unknownName });
    } finally {
      this.openLines.pop();
    }
  }

  private call(syntax: Extract<Syntax, { kind: "call" }>, scope?: Scope): Expression {
    const entry = findFunction(syntax.name);
    if (!entry) throw unknownFunction(syntax.name, syntax.nameFrom);
    checkArity(entry, syntax.args.length, syntax);
    if (entry.name === "of") {
      const symbol = symbolOf(syntax.args[0], this.vocabulary);
      const body = this.numeric(syntax.args[1], scope);
      return this.interner.make(`of(${quote(symbol)}, ${body.text})`, { kind: "of", symbol, body }, false);
    }
    const given = syntax.args.map((arg) => this.numeric(arg, scope));
    const caller = scope?.caller ?? entry.name;
    if (entry.variadic) return given.reduce((a, b) => this.apply(entry, [a, b], caller));

    const moving = given.findIndex((arg, index) => entry.args[index].period && !arg.steady);
    if (moving >= 0) {
      const message = `A period cannot change from bar to bar. Give ${entry.args[moving].name} in ${entry.signature} a number or a parameter.`;
      throw new FormulaProblem(message, syntax.args[moving]);
    }
    const defaults = entry.args.slice(given.length).map((arg) => this.interner.constant(arg.default!));
    // With its period left to the default, rsi(14) would silently be the RSI of the number 14.
    if (!scope && defaults.length > 0 && entry.args[0].name === "x" && given[0].steady) {
      const suggestion = `${entry.name}(close, ${given.map((arg) => arg.text).join(", ")})`;
      throw new FormulaProblem(`${entry.name} takes a series first. Write ${suggestion}.`, syntax, {
        suggestion,
      });
    }
    return this.apply(entry, [...given, ...defaults], caller);
  }

  private apply(entry: FormulaFunction, args: Expression[], caller: string): Expression {
    const { name, kernel, expansion } = entry;
    const text = `${name}(${args.map((arg) => arg.text).join(", ")})`;
    const scope = { caller, args: new Map(entry.args.map((arg, index) => [arg.name, args[index]])) };
    const expand = (formula: string) => this.resolve(parseFormula(formula), scope);
    if (expansion) {
      const body = expand(expansion);
      return body.kind === "kernel" ? this.interner.make(text, { ...body, name }, false) : body;
    }
    if (!kernel) return this.interner.make(text, { kind: "cross", left: args[0], right: args[1] }, false);

    const numbers = args.filter((_, index) => entry.args[index].period);
    const series = [
      ...args.filter((_, index) => !entry.args[index].period),
      ...(entry.reads ?? []).map(expand),
    ];
    // A kernel checks its own periods. Run on no bars, it does so while the user is still typing.
    if (numbers.length > 0 && numbers.every((number) => number.params.length === 0)) {
      kernel(
        NO_BARS,
        series.map(() => NO_BARS),
        numbers.map((number) => steadyNumber(number, {})),
      );
    }
    return this.interner.make(
      text,
      { kind: "kernel", name, kernel, series, numbers },
      entry.pointwise === true,
    );
  }
}

/** Equal parts of all the formulas given to one resolver are one object. It throws a FormulaProblem. */
export function createResolver(vocabulary: Vocabulary): (text: string) => Expression {
  const resolver = new Resolver(vocabulary);
  return (text) => resolver.numeric(parseFormula(text));
}
