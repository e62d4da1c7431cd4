import { FormulaProblem } from "./formula-problem.ts";
import type { Place } from "./syntax.ts";

/** `value` is the standard spelling of a sign, or the inside of quoted text. */
export type Token = Place & { kind: "number" | "text" | "name" | "sign" | "end"; value: string };

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_]*(?:\.[\p{L}\p{M}\p{N}_]+)*`;

const PATTERNS = Object.entries({
  blank: String.raw`[\s\u200b]+|#.*`,
  // In `10%3` the sign is a remainder. It is a percentage only where no operand follows.
  number: String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:%(?!\s*(?!(?:and|or)\b)[\p{L}\d_.(]))?`,
  text: `["“”„][^"“”\n]*["“”]|['‘’][^'‘’\n]*['‘’]`,
  name: NAME,
  sign: String.raw`<=|>=|==|!=|<>|=>|=<|&&|\|\||\*\*|[-+*/%^<>=!(),[\]−–×÷≤≥≠]`,
}).map(([kind, source]) => ({ kind: kind as Token["kind"] | "blank", pattern: new RegExp(source, "iuy") }));

const SPELLINGS = new Map(
  Object.entries({
    and: ["and", "&&"],
    or: ["or", "||"],
    not: ["not", "!"],
    true: ["true"],
    false: ["false"],
    "==": ["="],
    "!=": ["<>", "≠"],
    "<=": ["≤", "=<"],
    ">=": ["≥", "=>"],
    "-": ["−", "–"],
    "*": ["×"],
    "/": ["÷"],
    "^": ["**"],
  }).flatMap(([standard, others]) => others.map((other) => [other, standard] as const)),
);

function strayCharacter(text: string, from: number): FormulaProblem {
  const character = String.fromCodePoint(text.codePointAt(from)!);
  const place = { from, to: from + character.length };
  if (`"'“”„‘’`.includes(character)) return new FormulaProblem("This text has no closing quote.", place);
  const word = { "&": "and", "|": "or", "~": "not" }[character];
  if (word)
    return new FormulaProblem(`Write "${word}" in place of "${character}".`, place, { suggestion: word });
  const fix = "?:".includes(character)
    ? "To choose between two values, write if(condition, a, b)."
    : "Remove it.";
  return new FormulaProblem(`"${character}" has no meaning in a formula. ${fix}`, place);
}

function tokenAt(text: string, from: number): Token | { kind: "blank"; to: number } {
  for (const { kind, pattern } of PATTERNS) {
    pattern.lastIndex = from;
    const typed = pattern.exec(text)?.[0];
    if (typed === undefined) continue;
    const to = from + typed.length;
    const standard = SPELLINGS.get(typed.toLowerCase());
    if (standard) return { kind: "sign", value: standard, from, to };
    return { kind, value: kind === "text" ? typed.slice(1, -1) : typed, from, to };
  }
  throw strayCharacter(text, from);
}

/** The tokens of a formula, closed by one of kind `end`. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let from = 0; from < text.length;) {
    const token = tokenAt(text, from);
    if (token.kind !== "blank") tokens.push(token);
    from = token.to;
  }
  // An error at the end underlines the last token, since an empty place cannot be seen.
  const { from, to } = tokens.at(-1) ?? { from: 0, to: text.length };
  return [...tokens, { kind: "end", value: "", from, to }];
}
