import { format } from "../view/format.ts";
import { FormulaProblem } from "./formula-problem.ts";
import type { Place, Syntax } from "./syntax.ts";
import { type Token, tokenize } from "./tokens.ts";

export { FormulaProblem };

const MOST_CHARACTERS = 10_000;
const MOST_NESTING = 100;

export type Operator = Extract<Syntax, { kind: "binary" }>["operator"];

/** How tightly each operator holds its operands. */
export const BINDING = {
  or: 1,
  and: 2,
  not: 3,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "==": 4,
  "!=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
  negate: 7,
  "^": 8,
} as const;

const isOperator = (token: Token): token is Token & { value: Operator } =>
  token.kind === "sign" && token.value !== "not" && Object.hasOwn(BINDING, token.value);

const spanning = (first: Place, last: Place): Place => ({ from: first.from, to: last.to });

function numberOf(token: Token): number {
  const plain = parseFloat(token.value);
  if (plain === Infinity) throw new FormulaProblem("This number is too large. Keep it under 1e308.", token);
  return token.value.endsWith("%") ? Number((plain / 100).toPrecision(15)) : plain;
}

class Parser {
  private readonly text: string;
  private readonly tokens: Token[];
  private position = 0;
  private nesting = 0;

  constructor(text: string) {
    this.text = text;
    this.tokens = tokenize(text);
  }

  formula(): Syntax {
    if (this.tokens.length === 1) {
      throw new FormulaProblem("The formula is empty. Write one, such as close > sma(close, 50).", this.next);
    }
    const syntax = this.expression(0);
    if (this.next.kind !== "end") throw this.unexpected();
    return syntax;
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private typed({ from, to }: Place): string {
    return this.text.slice(from, to);
  }

  private take(sign: string): Token | undefined {
    return this.next.kind === "sign" && this.next.value === sign ? this.tokens[this.position++] : undefined;
  }

  private close(opening: Token, sign = ")"): Token {
    const closing = this.take(sign);
    if (closing) return closing;
    if (this.next.kind !== "end") throw this.unexpected();
    throw new FormulaProblem(`This bracket is never closed. Add a "${sign}".`, opening);
  }

  /** For a token that follows a whole operand and cannot. */
  private unexpected(): FormulaProblem {
    const typed = this.typed(this.next);
    let message = `Something is missing before "${typed}": an operator such as * or "and", or a comma.`;
    if (typed === ")" || typed === "]") message = `This "${typed}" closes no bracket. Remove it.`;
    if (typed === ",") message = "A comma only separates a function's arguments. Write decimals as 1.5.";
    if (/^cross/i.test(typed)) message = "For a crossing, write crossover(a, b) or crossunder(a, b).";
    return new FormulaProblem(message, this.next);
  }

  /** An operand, with all operators after it that bind more tightly than `outer`. */
  private expression(outer: number): Syntax {
    if (++this.nesting > MOST_NESTING) {
      const message = `The formula is nested too deeply: over ${MOST_NESTING} levels. Move parts into named lines.`;
      throw new FormulaProblem(message, this.next);
    }
    let left = this.operand();
    if (this.next.kind === "sign" && this.next.value === "[") throw this.indexed(left);
    let compared: Syntax | undefined;
    for (let token = this.next; isOperator(token) && BINDING[token.value] > outer; token = this.next) {
      const operator = token.value;
      this.position++;
      const right = this.expression(operator === "^" ? BINDING.negate : BINDING[operator]);
      const compares = BINDING[operator] === BINDING["<"];
      if (compares && compared) {
        const suggestion = `${this.typed(left)} and ${this.typed(compared)} ${operator} ${this.typed(right)}`;
        const message = `Comparisons cannot be chained. Write ${suggestion}.`;
        throw new FormulaProblem(message, spanning(left, right), { suggestion });
      }
      compared = compares ? right : undefined;
      left = { kind: "binary", operator, left, right, ...spanning(left, right) };
    }
    this.nesting--;
    return left;
  }

  private indexed(series: Syntax): FormulaProblem {
    const opening = this.tokens[this.position++];
    const bars = this.expression(0);
    const place = spanning(series, this.close(opening, "]"));
    // Some platforms count back with close[1] and others with close[-1].
    const suggestion = `lag(${this.typed(series)}, ${this.typed(bars).replace(/^-(?=\d+$)/, "")})`;
    return new FormulaProblem(`For an earlier bar, write ${suggestion}.`, place, { suggestion });
  }

  private operand(): Syntax {
    const token = this.tokens[this.position++];
    const { kind, value, from, to } = token;
    if (kind === "number") return { kind, value: numberOf(token), from, to };
    if (kind === "text") return { kind, value, from, to };
    if (kind === "name") return this.nameOrCall(token);
    if (kind === "end") {
      throw new FormulaProblem(`The formula ends too soon. Add a value after "${this.typed(token)}".`, token);
    }
    if (value === "true" || value === "false")
      return { kind: "number", value: +(value === "true"), from, to };
    if (value === "(") return { ...this.expression(0), from, to: this.close(token).to };
    if (value === "+") return { ...this.expression(BINDING.negate), from };
    if (value === "-" || value === "not") {
      const operand = this.expression(value === "-" ? BINDING.negate : BINDING.not);
      return { kind: "unary", operator: value, operand, from, to: operand.to };
    }
    throw new FormulaProblem(`A number or a name is missing before "${this.typed(token)}".`, token);
  }

  private nameOrCall({ value: name, from, to }: Token): Syntax {
    const opening = this.take("(");
    if (!opening) return { kind: "name", name, from, to };
    const args: Syntax[] = [];
    let closing = this.take(")");
    if (!closing) {
      do args.push(this.expression(0));
      while (this.take(","));
      closing = this.close(opening);
    }
    return { kind: "call", name, nameFrom: from, args, from, to: closing.to };
  }
}

/** Throws a FormulaProblem at the first fault. */
export function parseFormula(text: string): Syntax {
  if (text.length > MOST_CHARACTERS) {
    const message = `The formula is too long: over ${format(MOST_CHARACTERS, "count")} characters. Move parts into named lines.`;
    throw new FormulaProblem(message, { from: MOST_CHARACTERS, to: text.length });
  }
  return new Parser(text).formula();
}
