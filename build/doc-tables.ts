import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FUNCTIONS } from "#engine/formula/functions";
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
    const rows = entries.map(({ signature, summary }) => [`\`${signature}\``, summary]);
    return [`### ${group}`, table(["Function", "Gives"], rows)];
  });
}

const TABLES = new Map([["functions", functionTables]]);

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
