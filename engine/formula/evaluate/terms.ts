// A term is an expression bound to one symbol's bars. Numbers are columns and conditions are runs, and each
// is worked out once for all the candidates that share it.
import { Lru } from "../../lru.ts";
import type { Series } from "../../market/series.ts";
import type { Expression } from "../expression.ts";
import { steadyNumber } from "../steady.ts";
import type { Comparison, Params, ParamValue } from "../syntax.ts";
import { outlineOf, type Operand, runsAbove } from "./compare.ts";
import {
  afterFirstBars,
  between,
  both,
  definedRuns,
  either,
  NEVER,
  paint,
  type Runs,
  without,
} from "./runs.ts";

interface Column extends Operand {
  defined?: Runs;
}

/** What this thread has worked out, in bytes. A pool shares one budget among its workers. */
export const termCache = new Lru<{ bars: number; column?: Column; runs?: Runs }>(192e6);

// Long names are hashed once, so that a look-up for each candidate costs little.
const shortNames = new Lru<string>(200_000);
let namesGiven = 0;
const shorten = (name: string): string => shortNames.get(name) ?? shortNames.set(name, `${namesGiven++}:`);

export interface Scope {
  series: Series;
  /** Equal only for scopes in which every expression has the same values on the bars that both have. */
  name: string;
  /** The parameters being searched. A term that rests on them all is never asked for twice. */
  varying: string[];
  /** Another symbol, and for each bar here the last bar of it that is known by then, or -1. */
  other(symbol: string): { scope: Scope; known: Int32Array };
  terms: Map<Expression, Term>;
}

export function termOf(expression: Expression, scope: Scope): Term {
  let term = scope.terms.get(expression);
  if (!term) scope.terms.set(expression, (term = new Term(expression, scope)));
  return term;
}

const ZERO: Expression = { kind: "constant", value: 0, text: "0", params: [], steady: true };

function priceColumn(series: Series, name: string): Float64Array | undefined {
  if (name === "time" || name === "close" || name === "volume") return series[name];
  if (name === "open" || name === "high" || name === "low") return series[name] ?? series.close;
  return series.extras.get(name);
}

function compare(operator: Comparison, left: Operand, right: Operand, defined: Runs): Runs {
  if (operator === ">") return runsAbove(left, right, defined);
  if (operator === "<") return runsAbove(right, left, defined);
  if (operator === ">=") return without(defined, runsAbove(right, left, defined));
  if (operator === "<=") return without(defined, runsAbove(left, right, defined));
  const apart = either(runsAbove(left, right, defined), runsAbove(right, left, defined));
  return operator === "!=" ? apart : without(defined, apart);
}

export class Term {
  readonly expression: Expression;
  readonly #scope: Scope;
  readonly #bars: number;
  readonly #name: string;
  /** Its parts, in the order of the expression. */
  readonly #parts: Term[];
  readonly #isCondition: boolean;
  readonly #isShared: boolean;
  #scratch?: Float64Array;
  // What is known for the parameters last asked about.
  readonly #values: ParamValue[] = [];
  #column?: Column;
  #holds?: Runs;
  #defined?: Runs;

  constructor(expression: Expression, scope: Scope) {
    this.expression = expression;
    this.#scope = scope;
    this.#bars = scope.series.time.length;
    this.#name = shorten(`${scope.name}\n${expression.text}`);
    this.#isShared =
      scope.varying.length === 0 || scope.varying.some((name) => !expression.params.includes(name));
    let parts: Expression[] = [];
    if (!expression.steady) {
      if ("left" in expression) parts = [expression.left, expression.right];
      if ("operand" in expression) parts = [expression.operand];
    }
    this.#isCondition = parts.length > 0;
    if (!expression.steady && "series" in expression) parts = expression.series;
    this.#parts = parts.map((part) => termOf(part, scope));
  }

  /** Good until the term is next asked about other parameters. */
  values(params: Params): Float64Array {
    return this.#columnFor(params).values;
  }

  /** Where it is true: defined and not zero. */
  holds(params: Params): Runs {
    this.#turnTo(params);
    if (this.#holds) return this.#holds;
    if (!this.#isShared) return (this.#holds = this.#findHolds(params));
    const key = `?${this.#key()}`;
    const cached = termCache.get(key);
    if (cached?.runs && cached.bars >= this.#bars) {
      return (this.#holds =
        cached.bars === this.#bars ? cached.runs : both(cached.runs, between(0, this.#bars)));
    }
    const runs = this.#findHolds(params);
    termCache.set(key, { bars: this.#bars, runs }, 200 + runs.byteLength);
    return (this.#holds = runs);
  }

  defined(params: Params): Runs {
    this.#turnTo(params);
    return (this.#defined ??= this.#findDefined(params));
  }

  #turnTo(params: Params): void {
    const names = this.expression.params;
    for (let i = 0; i < names.length; i++) {
      if (this.#values[i] === params[names[i]]) continue;
      this.#values[i] = params[names[i]];
      this.#column = this.#holds = this.#defined = undefined;
    }
  }

  #key(): string {
    const values = this.#values;
    return (
      this.#name + (values.length === 1 && typeof values[0] === "number" ? values[0] : JSON.stringify(values))
    );
  }

  #findDefined(params: Params): Runs {
    if (!this.#isCondition) {
      const column = this.#columnFor(params);
      return (column.defined ??= definedRuns(column.values));
    }
    const [left, right] = this.#parts;
    const defined = right ? both(left.defined(params), right.defined(params)) : left.defined(params);
    return this.expression.kind === "cross" ? afterFirstBars(defined) : defined;
  }

  #findHolds(params: Params): Runs {
    const { expression } = this;
    const [left, right] = this.#parts;
    if (expression.steady) return steadyNumber(expression, params) ? between(0, this.#bars) : NEVER;
    const defined = this.defined(params);
    switch (expression.kind) {
      case "compare":
        return compare(expression.operator, left.#operand(params), right.#operand(params), defined);
      case "logic":
        if (expression.operator === "and") return both(left.holds(params), right.holds(params));
        return both(either(left.holds(params), right.holds(params)), defined);
      case "not":
        return without(defined, left.holds(params));
      case "cross": {
        const above = runsAbove(
          left.#operand(params),
          right.#operand(params),
          both(left.defined(params), right.defined(params)),
        );
        return both(without(above, afterFirstBars(above)), defined);
      }
      default:
        return compare("!=", this.#operand(params), termOf(ZERO, this.#scope).#operand(params), defined);
    }
  }

  #operand(params: Params): Operand {
    const column = this.#columnFor(params);
    // An outline costs more than one scan, so it pays only where a search comes back to the column.
    if (this.#isShared && this.#scope.varying.length > 0) column.outline ??= outlineOf(column.values);
    return column;
  }

  #columnFor(params: Params): Column {
    this.#turnTo(params);
    return (this.#column ??= this.#findColumn(params));
  }

  #findColumn(params: Params): Column {
    const { expression } = this;
    const bars = this.#bars;
    const given = expression.kind === "column" && priceColumn(this.#scope.series, expression.name);
    if (given) return { values: given, outline: undefined, defined: undefined };
    if (!this.#isShared) return this.#compute((this.#scratch ??= new Float64Array(bars)), params);
    const key = this.#key();
    const cached = termCache.get(key);
    if (cached?.column && cached.bars === bars) return cached.column;
    if (cached?.column && cached.bars > bars) {
      // No value rests on a later bar, so a column made before the anchor was rewound still holds.
      const { values, outline, defined } = cached.column;
      return {
        values: values.subarray(0, bars),
        outline,
        defined: defined && both(defined, between(0, bars)),
      };
    }
    const column = this.#compute(new Float64Array(bars), params);
    termCache.set(key, { bars, column }, 400 + 10.4 * bars);
    return column;
  }

  #compute(out: Float64Array, params: Params): Column {
    const { expression } = this;
    if (expression.steady) out.fill(steadyNumber(expression, params));
    else if (expression.kind === "kernel") {
      const numbers = expression.numbers.map((number) => steadyNumber(number, params));
      expression.kernel(
        out,
        this.#parts.map((part) => part.values(params)),
        numbers,
      );
    } else if (expression.kind === "of") {
      const { scope, known } = this.#scope.other(expression.symbol);
      const values = termOf(expression.body, scope).values(params);
      for (let bar = 0; bar < out.length; bar++) out[bar] = known[bar] < 0 ? NaN : values[known[bar]];
    } else {
      // A column that this symbol lacks stays undefined.
      out.fill(NaN);
      if (this.#isCondition) {
        paint(out, this.defined(params), 0);
        paint(out, this.holds(params), 1);
      }
    }
    return { values: out, outline: undefined, defined: undefined };
  }
}
