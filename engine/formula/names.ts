import { nearestName } from "../suggest.ts";
import type { Vocabulary } from "./expression.ts";
import { FormulaProblem } from "./formula-problem.ts";
import { findFunction, FUNCTIONS } from "./functions.ts";
import type { Place, Syntax } from "./syntax.ts";

/** Always there: where a file has closes only, the close stands in for the other three. */
export const PRICES = ["open", "high", "low", "close"];

const FIELDS = FUNCTIONS.filter((entry) => entry.args.length === 0).map((entry) => entry.name);

export interface Meaning {
  kind: "line" | "param" | "column" | "field";
  name: string;
}

/** The name as it is listed: the same letters, or the only one that differs from it in case alone. */
function spelt(typed: string, known: string[]): string | undefined {
  if (known.includes(typed)) return typed;
  const alike = known.filter((name) => name.toLowerCase() === typed.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

/** A short name is near to anything, and more likely a new parameter than a slip. */
function likelyMeant(typed: string, known: string[]): string | undefined {
  return nearestName(typed, known, Math.min(3, Math.floor((typed.length + 1) / 3)));
}

const asking = (suggestion?: string): string => (suggestion ? ` Did you mean "${suggestion}"?` : "");

export function missingVolume({ columns }: Vocabulary, user: string): string | undefined {
  if (columns?.includes("volume")) return undefined;
  return `${user} needs volume, and ${columns ? "this data has none" : "no data is wired in"}. Use data with a volume column.`;
}

export function meaningOf(name: string, place: Place, vocabulary: Vocabulary): Meaning {
  const isLine = Object.hasOwn(vocabulary.lines, name);
  const isParam = vocabulary.params.includes(name);
  if (isLine && isParam)
    throw new FormulaProblem(`"${name}" is both a line and a parameter. Rename one.`, place);
  if (isLine || isParam) {
    if (!PRICES.includes(name) && name !== "volume") return { kind: isLine ? "line" : "param", name };
    const message = `"${name}" is a column of the bars, so a ${isLine ? "line" : "parameter"} cannot take that name. Rename it.`;
    throw new FormulaProblem(message, place);
  }

  const columns = [...new Set([...PRICES, ...(vocabulary.columns ?? [])])];
  const column = spelt(name, columns);
  if (column) return { kind: "column", name: column };
  const field = spelt(name, FIELDS);
  if (field) return { kind: "field", name: field };

  const noVolume = name.toLowerCase() === "volume" && missingVolume(vocabulary, "The formula");
  if (noVolume) throw new FormulaProblem(noVolume, place);
  const entry = findFunction(name);
  if (entry) {
    const message = `"${name}" is a function: write ${entry.signature}, or add a parameter of that name.`;
    throw new FormulaProblem(message, place, { unknownName: name });
  }
  const suggestion = likelyMeant(name, [
    ...vocabulary.params,
    ...Object.keys(vocabulary.lines),
    ...columns,
    ...FIELDS,
  ]);
  const message = `"${name}" is not a column, a line or a parameter.${asking(suggestion) || " Add it as a parameter."}`;
  throw new FormulaProblem(message, place, { suggestion, unknownName: name });
}

/** What other platforms call our functions, where spelling alone would not lead there. */
const KNOWN_AS = new Map(
  Object.entries({
    sma: ["ma", "mean", "avg", "average"],
    stdev: ["std", "sd"],
    lag: ["shift", "ref", "prev", "delay"],
    highest: ["hhv"],
    lowest: ["llv"],
    correlation: ["corr", "correl"],
    crossover: ["cross", "crossabove"],
    crossunder: ["crossbelow"],
    bollingerUpper: ["bollinger", "bb", "bbands"],
    keltnerUpper: ["keltner", "kc"],
    log: ["ln"],
    change: ["pct_change", "returns", "momentum"],
  }).flatMap(([name, others]) => others.map((other) => [other, name] as const)),
);

export function unknownFunction(name: string, from: number): FormulaProblem {
  const bare = name.replace(/^\w+\./, "").toLowerCase();
  const names = FUNCTIONS.map((entry) => entry.name);
  const suggestion = KNOWN_AS.get(bare) ?? likelyMeant(bare, names);
  const place = { from, to: from + name.length };
  return new FormulaProblem(`There is no function "${name}".${asking(suggestion)}`, place, { suggestion });
}

/** The symbol that the first argument of `of` names. */
export function symbolOf(syntax: Syntax, { symbols }: Vocabulary): string {
  if (syntax.kind !== "text") {
    const suggestion = syntax.kind === "name" ? `"${syntax.name}"` : undefined;
    throw new FormulaProblem('Put the symbol in quotes, as in of("SPY", close).', syntax, { suggestion });
  }
  const symbol = symbols ? spelt(syntax.value, symbols) : syntax.value;
  if (symbol !== undefined) return symbol;
  const nearest = nearestName(syntax.value, symbols ?? []);
  const message = `There is no symbol "${syntax.value}" in the data wired in.${asking(nearest)}`;
  throw new FormulaProblem(message, syntax, { suggestion: nearest && `"${nearest}"` });
}
