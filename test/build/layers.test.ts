// The lint rules that keep imports running one way must fail when they are broken.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../build/paths.ts";
import { scratchFolder } from "../support/scratch.ts";

function breaches(layer: string, line: string): string[] {
  const root = scratchFolder();
  copyFileSync(join(ROOT, ".oxlintrc.json"), join(root, ".oxlintrc.json"));
  mkdirSync(join(root, layer, "part"), { recursive: true });
  writeFileSync(join(root, layer, "part", "file.ts"), line);
  const oxlint = join(ROOT, "node_modules/oxlint/bin/oxlint");
  const { stdout } = spawnSync(process.execPath, [oxlint, "--format=json"], { cwd: root, encoding: "utf8" });
  const codes: string[] = JSON.parse(stdout).diagnostics.map(({ code }) => code);
  return codes.filter((code) => /restricted-imports|nodejs-modules|side-effects/.test(code));
}

test.for([
  ["engine", `import type { A } from "#nodes/contract";`],
  ["engine", `import { a } from "../../host/host.ts";`],
  ["engine", `import { a } from "node:fs";`],
  ["nodes", `export { a } from "#host/host";`],
  ["nodes", `await import("#host/host");`],
  ["nodes", `import a from "better-sqlite3";`],
  ["host", `import { app } from "electron";`],
  ["host", `import { a } from "../../renderer/host.ts";`],
  ["electron", `import { a } from "#engine/book/metrics";`],
  ["renderer", `import { a } from "#host/host";`],
  ["renderer", `import { a } from "#host/api/handlers";`],
  ["renderer", `import { a } from "#nodes/registry";`],
  ["renderer", `import { type A } from "#nodes/registry";`],
  ["renderer", `import { a } from "../../host/host.ts";`],
])("%s may not: %s", ([layer, line]) => expect(breaches(layer, line)).not.toEqual([]));

test.for([
  ["nodes", `import { a } from "#engine/problem";`],
  ["host", `import { a } from "#nodes/registry";`],
  ["electron", `import { a } from "#host/host";`],
  ["renderer", `import type { A } from "#host/api/types";`],
  ["renderer", `import { a } from "#host/api/channel"; import { b } from "#host/api/commands";`],
])("%s may: %s", ([layer, line]) => expect(breaches(layer, line)).toEqual([]));
