// The bootstrap, in a folder with no packages, against a stand-in for npm that notes its calls.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../build/paths.ts";
import { scratchFolder } from "../support/scratch.ts";

const LOCKED = {
  "node_modules/needed": { version: "2.0.0" },
  "node_modules/for-another-system": { version: "1.0.0", optional: true },
};
const CURRENT = { "node_modules/needed": { version: "2.0.0" } };

function bootstrap({
  node = "24.0.0",
  installed = undefined as object | undefined,
  sqlite = false,
  npmStatus = 0,
}) {
  const cwd = scratchFolder();
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text, { mode: 0o755 });
  };
  const versions = { node, napi: node.startsWith("20") ? "9" : "10" };
  write("package-lock.json", JSON.stringify({ packages: { "": { version: "0.1.0" }, ...LOCKED } }));
  write("npm", `#!/bin/sh\necho "$1" >> calls\nexit ${npmStatus}`);
  write("version.cjs", `Object.defineProperty(process, "versions", { value: ${JSON.stringify(versions)} })`);
  if (installed) write("node_modules/.package-lock.json", JSON.stringify({ packages: installed }));
  if (sqlite) write("node_modules/better-sqlite3-node20/index.js", "module.exports = class {}");

  const words = ["--require", "./version.cjs", join(ROOT, "build/install.js")];
  const { status, stderr } = spawnSync(process.execPath, words, {
    cwd,
    env: { PATH: cwd },
    encoding: "utf8",
  });
  const calls = existsSync(join(cwd, "calls"))
    ? readFileSync(join(cwd, "calls"), "utf8").trim().split("\n")
    : [];
  return { status, stderr, calls };
}

describe.skipIf(process.platform === "win32")("the bootstrap", () => {
  test("installs on a fresh clone, and again when the lock has moved on", () => {
    expect(bootstrap({})).toMatchObject({ status: 0, calls: ["ci"] });
    expect(bootstrap({ installed: { "node_modules/needed": { version: "1.0.0" } } }).calls).toEqual(["ci"]);
  });

  test("does nothing when all is there", () => {
    const quiet = { status: 0, stderr: "", calls: [] };
    expect(bootstrap({ installed: CURRENT })).toEqual(quiet);
    expect(bootstrap({ installed: CURRENT, node: "20.19.0", sqlite: true })).toEqual(quiet);
  });

  test("builds SQLite on Node 20, and says what to do if it still will not load", () => {
    expect(bootstrap({ installed: CURRENT, node: "20.19.0" })).toEqual({
      status: 1,
      calls: ["rebuild"],
      stderr: expect.stringContaining("or use Node 22.14 or later"),
    });
  });

  test("stops on an old Node, and on a failed install", () => {
    expect(bootstrap({ node: "20.18.3" })).toEqual({
      status: 1,
      calls: [],
      stderr: expect.stringContaining("20.19"),
    });
    expect(bootstrap({ npmStatus: 1 })).toMatchObject({ status: 1, calls: ["ci"] });
  });
});
