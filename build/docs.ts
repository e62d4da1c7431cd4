import { writeFileSync } from "node:fs";
import { docPages, fillTables } from "./doc-tables.ts";

for (const { path, text } of docPages()) {
  const fresh = fillTables(text);
  if (fresh !== text) writeFileSync(path, fresh);
}
