// A parameter's range as it is typed: `5, 10, 20`, or `50 to 250 step 50`.
import { Problem } from "#engine/problem";
import { asRecord, asText } from "../graph/settings.ts";
import { listItems, numberOrText } from "./typed-values.ts";

const STEPPED = /^(\S+?)\s*(?:\sto\s|\.\.)\s*([^\s,]+)(?:,?\s+(?:step|by|in steps of)\s+(\S+))?$/i;

export function rangeText(range: unknown): string {
  if (range === undefined) return "";
  if (Array.isArray(range)) return range.map(asText).join(", ");
  const { from, to, step = 1 } = asRecord(range);
  return `${asText(from)} to ${asText(to)} step ${asText(step)}`;
}

/** Undefined for empty text. `fixed` is the parameter's own value, which tells a number from a choice. */
export function readRange(name: string, text: string, fixed: unknown): unknown {
  if (text.trim() === "") return undefined;
  if (typeof fixed === "string") return listItems(text);
  const [, from, to, step = "1"] = STEPPED.exec(text.trim()) ?? [];
  const numbers = (from ? [from, to, step] : listItems(text)).map(numberOrText);
  if (numbers.some((number) => typeof number === "string")) {
    throw new Problem(
      "range",
      `Give ${name} a list such as 5, 10, 20, or a range such as 10 to 100 step 10.`,
    );
  }
  return from ? { from: numbers[0], to: numbers[1], step: numbers[2] } : numbers;
}
