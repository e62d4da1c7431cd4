import { z } from "zod";
import { parseTime } from "../market/time.ts";
import { Problem } from "../problem.ts";
import { didYouMean } from "../suggest.ts";
import { plural } from "../view/format.ts";
import { type Circuit, CIRCUIT_FORMAT, circuitSchema } from "./circuit.ts";

const MOST_CHARACTERS = 5_000_000;
const MOST_DEPTH = 20;

/** The names that an object at `path` may have. */
function namesAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodObject) {
    if (step === undefined) return Object.keys(schema.shape);
    return Object.hasOwn(schema.shape, step) ? namesAt(schema.shape[String(step)], rest) : [];
  }
  if (schema instanceof z.ZodArray) return namesAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return namesAt(schema.valueType, rest);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => namesAt(option, path));
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return namesAt(schema.unwrap(), path);
  }
  return [];
}

const KINDS: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const isWrongKind = (issues: z.core.$ZodIssue[]): boolean =>
  issues.every(
    (issue) => issue.path.length === 0 && issue.code === "invalid_type" && issue.expected !== "int",
  );

/** The fix for a value of the wrong kind, where it is a usual slip. */
function slipIn(input: unknown, kinds: string[]): string {
  if (input === null) return " To give none, leave it out.";
  const unquoted =
    typeof input === "string" &&
    (/^(?:true|false)$/.test(input) ? KINDS.boolean : /^-?[\d.]+$/.test(input) && KINDS.number);
  if (unquoted && kinds.includes(unquoted)) return " Remove the quotes.";
  return input !== undefined && kinds.includes(KINDS.array) ? " Put it in square brackets." : "";
}

function explain(
  issues: z.core.$ZodIssue[],
  schema: z.ZodType,
  noun: string,
  above: PropertyKey[] = [],
): string {
  // A misspelt name also shows as a missing one, and is the more telling of the two.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...above, ...issue.path];
  const subject = path.length > 0 ? `The ${noun} "${z.core.toDotPath(path)}"` : "The whole of it";
  const given = issue.input === undefined ? "is missing" : `is ${JSON.stringify(issue.input).slice(0, 60)}`;
  switch (issue.code) {
    case "unrecognized_keys": {
      const name = z.core.toDotPath([...path, issue.keys[0]]);
      return `There is no ${noun} "${name}".${didYouMean(issue.keys[0], namesAt(schema, path))}`;
    }
    case "invalid_union": {
      const nearest = issue.errors.find((errors) => !isWrongKind(errors));
      if (nearest) return explain(nearest, schema, noun, path);
      const kinds = issue.errors.map(([error]) =>
        error.code === "invalid_type" ? KINDS[error.expected] : "",
      );
      return `${subject} ${given}, but must be ${kinds.join(" or ")}.${slipIn(issue.input, kinds)}`;
    }
    case "invalid_type":
      return `${subject} ${given}, but must be ${KINDS[issue.expected] ?? issue.expected}.${slipIn(issue.input, [KINDS[issue.expected]])}`;
    case "invalid_value":
      return `${subject} ${given}, but must be one of ${issue.values.map(String).join(", ")}.`;
    case "too_small":
    case "too_big": {
      const [bound, words] =
        issue.code === "too_small"
          ? [issue.minimum, issue.inclusive ? "at least" : "above"]
          : [issue.maximum, issue.inclusive ? "at most" : "below"];
      if (issue.origin === "number") return `${subject} ${given}, but must be ${words} ${bound}.`;
      return `${subject} must have ${words} ${plural(Number(bound), issue.origin === "string" ? "character" : "item")}.`;
    }
    default:
      return `${subject} ${given}: ${issue.message}`;
  }
}

function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  noun: string,
  code: string,
): z.output<Schema> {
  // Compiling a schema pays only over many more parses than a circuit has.
  const parsed = schema.safeParse(value, { reportInput: true, jitless: true });
  if (!parsed.success) throw new Problem(code, explain(parsed.error.issues, schema, noun));
  return parsed.data;
}

/** A node's settings with their defaults, or a Problem that names the setting and the fix. */
export const parseSettings = <Schema extends z.ZodType>(
  schema: Schema,
  settings: unknown,
): z.output<Schema> => parseWith(schema, settings, "setting", "bad-setting");

const isDeeper = (value: unknown, depth: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (depth === 0 || Object.values(value).some((inner) => isDeeper(inner, depth - 1)));

const badCircuit = (message: string): Problem => new Problem("bad-circuit", message);

function parseJson(text: string): unknown {
  if (text.length > MOST_CHARACTERS)
    throw badCircuit("The file is over 5 MB, which is too large for a circuit.");
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    const offset = /position (\d+)/.exec(cause)?.[1];
    const line = offset ? ` on line ${text.slice(0, Number(offset)).split("\n").length}` : "";
    throw badCircuit(
      `The circuit is not valid JSON${line}: ${cause}. Look for a missing or extra comma, quote or bracket.`,
    );
  }
}

/** Checks a circuit's own structure. Each node's type, settings and wires are checked when it is evaluated. */
export function parseCircuit(text: string): Circuit {
  const json = parseJson(text);
  if (isDeeper(json, MOST_DEPTH)) throw badCircuit(`The circuit nests more than ${MOST_DEPTH} levels deep.`);
  if (z.object({ format: z.number().gt(CIRCUIT_FORMAT) }).safeParse(json).success) {
    throw badCircuit(`The circuit's format is newer than ${CIRCUIT_FORMAT}. Update Anchorfold to open it.`);
  }
  const circuit = parseWith(circuitSchema, json, "circuit field", "bad-circuit");
  if (circuit.anchor !== undefined && Number.isNaN(parseTime(circuit.anchor))) {
    throw badCircuit(
      `The anchor "${circuit.anchor}" is not a date. Write it as 2025-01-31 or 2025-01-31T14:00Z.`,
    );
  }
  const ids = new Set<string>();
  for (const { id } of circuit.nodes) {
    if (ids.has(id)) throw badCircuit(`Two nodes have the id "${id}". Give each its own.`);
    if (id === "__proto__") throw badCircuit(`A node cannot have the id "${id}". Give it another.`);
    ids.add(id);
  }
  for (const { from, to } of circuit.edges) {
    const missing = [from, to].find((id) => !ids.has(id));
    if (missing === undefined) continue;
    throw badCircuit(
      `The edge from "${from}" to "${to}" names no node "${missing}".${didYouMean(missing, ids)}`,
    );
  }
  return circuit;
}
