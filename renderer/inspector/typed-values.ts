// From a setting's value to the text in its field, and back.
import { parseTime } from "#engine/market/time";
import type { SettingSchema } from "#nodes/description";
import { asText } from "../graph/settings.ts";

const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Without the noise that scaling by a hundred or adding a step leaves. */
const clean = (value: number): number => Number(value.toPrecision(14));

export const branchesOf = (schema: SettingSchema): SettingSchema[] =>
  schema.anyOf?.flatMap(branchesOf) ?? [schema];

const branchOfType = (schema: SettingSchema, ...types: string[]): SettingSchema | undefined =>
  branchesOf(schema).find(({ type = [] }) => [type].flat().some((each) => types.includes(each)));

export const numericBranch = (schema: SettingSchema) => branchOfType(schema, "number", "integer");

export function numberOrText(text: string): number | string {
  const plain = text.trim().replace("−", "-");
  return PLAIN_NUMBER.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : text.trim();
}

export const listItems = (text: string): string[] =>
  text
    .split(/[,;]/)
    .map((item) => item.trim())
    .filter(Boolean);

export function valueText(value: unknown, schema: SettingSchema): string {
  if (Array.isArray(value))
    return value.map((item) => valueText(item, { widget: schema.widget, ...schema.items })).join(", ");
  return typeof value === "number" && schema.widget === "percent"
    ? String(clean(value * 100))
    : asText(value);
}

/** What an empty field shows: its default, or else an example that cannot be taken for one. */
export function placeholderOf(schema: SettingSchema): string {
  const usual = typeof schema.default === "number" ? Number(schema.default.toPrecision(4)) : schema.default;
  const example = schema.placeholder
    ? `e.g. ${schema.placeholder}`
    : schema.widget === "date"
      ? "YYYY-MM-DD"
      : "";
  return valueText(usual, schema) || example;
}

function outOfBounds(
  value: number,
  bounds: SettingSchema,
  shown: (limit: number) => string,
): string | undefined {
  const { type, minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity } = bounds;
  if (type === "integer" && !Number.isInteger(value)) return "Type a whole number.";
  if (value < minimum) return `The least is ${shown(minimum)}.`;
  if (value <= exclusiveMinimum) return `It must be above ${shown(exclusiveMinimum)}.`;
  return value > maximum ? `The most is ${shown(maximum)}.` : undefined;
}

/** Empty text resets the setting. */
export function readValue(text: string, schema: SettingSchema): { value?: unknown; refusal?: string } {
  if (text.trim() === "") return {};
  if (schema.type === "array") {
    const items = listItems(text).map((item) => readValue(item, { widget: schema.widget, ...schema.items }));
    return items.find(({ refusal }) => refusal) ?? { value: items.map(({ value }) => value) };
  }
  if (schema.widget === "date" && Number.isNaN(parseTime(text)))
    return { refusal: "Type a date such as 2021-06-30." };

  const percent = schema.widget === "percent";
  const typed = numberOrText(percent ? text.replace("%", "") : text);
  const bounds = numericBranch(schema);
  if (!bounds || typeof typed === "string") {
    return !bounds || branchOfType(schema, "string")
      ? { value: text.trim() }
      : { refusal: "Type a number, such as 20 or 0.5." };
  }
  const value = percent ? clean(typed / 100) : typed;
  const refusal = outOfBounds(value, bounds, (limit) => valueText(limit, schema) + (percent ? "%" : ""));
  return refusal ? { refusal } : { value };
}

/** One step of its last digit. Text that is no number, or would leave its bounds, stays as it is. */
export function steppedText(text: string, direction: number, schema: SettingSchema): string {
  const value = numberOrText(text);
  if (typeof value === "string") return text;
  const places = /\.(\d+)/.exec(text)?.[1].length ?? 0;
  const next = (value + direction * 10 ** -places).toFixed(places);
  return readValue(next, schema).refusal ? text : next;
}
