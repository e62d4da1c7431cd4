import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FUNCTIONS } from "#engine/formula/functions";
import type { NodeDescription, SettingSchema } from "#nodes/description";
import { nodeDescriptions } from "#nodes/registry";
import { ROOT } from "./paths.ts";

const DOCS = join(ROOT, "docs");

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  // The formatter would pad the columns, and the page would then look stale.
  return ["<!-- prettier-ignore -->", ...[header, header.map(() => "---"), ...rows].map(line)].join("\n");
}

function functionTables(): string[] {
  return [...new Set(FUNCTIONS.map(({ group }) => group))].flatMap((group) => {
    const entries = FUNCTIONS.filter((entry) => entry.group === group);
    const rows = entries.map(({ signature, summary }) => [code(signature), summary]);
    return [`### ${group}`, table(["Function", "Gives"], rows)];
  });
}

const code = (text: string): string => `\`${text}\``;

function valuesOf(setting: SettingSchema): string {
  if (setting.enum) return setting.enum.map(code).join(", ");
  if (setting.widget === "formula" || setting.widget === "constraint") return "formula";
  return [...new Set(setting.anyOf?.map(valuesOf) ?? [setting.type].flat())].join(" or ");
}

function nodeSection({ type, title, summary, inputs, output, schema }: NodeDescription): string[] {
  const ports = inputs.map(({ name, accepts, many, optional }) => {
    const notes = [accepts.join(" or "), many && "any number", optional && "optional"];
    return `${code(name)} (${notes.filter(Boolean).join(", ")})`;
  });
  const rows = Object.entries(schema.properties ?? {}).map(([name, setting]) => [
    code(name),
    valuesOf(setting),
    setting.default === undefined ? "" : code(JSON.stringify(setting.default)),
    setting.description ?? setting.title ?? "",
  ]);
  return [
    `### ${title}`,
    summary,
    `Type: ${code(type)}. Inputs: ${ports.join(", ") || "none"}. Output: ${output ?? "none"}.`,
    ...(rows.length > 0 ? [table(["Setting", "Takes", "Default", "Meaning"], rows)] : []),
  ];
}

function nodeTables(): string[] {
  return [...new Set(nodeDescriptions.map(({ group }) => group))].flatMap((group) => [
    `## ${group}`,
    ...nodeDescriptions.filter((node) => node.group === group).flatMap(nodeSection),
  ]);
}

const TABLES = new Map([
  ["functions", functionTables],
  ["nodes", nodeTables],
]);

/** A page with whatever stands between `<!-- table:NAME -->` and `<!-- /table -->` written afresh from the code. */
export function fillTables(page: string): string {
  return page.replace(/(<!-- table:(\S+) -->)[^]*?(<!-- \/table -->)/g, (_whole, opening, name, closing) => {
    const write = TABLES.get(name);
    if (!write) throw new Error(`There is no table "${name}". Use one of: ${[...TABLES.keys()].join(", ")}.`);
    return [opening, ...write(), closing].join("\n\n");
  });
}

export function docPages(): { path: string; text: string }[] {
  const paths = readdirSync(DOCS)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(DOCS, name));
  // Git may check text out with CRLF on Windows.
  return paths.map((path) => ({ path, text: readFileSync(path, "utf8").replaceAll("\r\n", "\n") }));
}
