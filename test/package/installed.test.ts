// The package as a user gets it, installed where the checkout's packages cannot be found.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { ROOT } from "../../build/paths.ts";
import { startServer } from "../e2e/support/drivers.ts";
import { FIVE_DONE, runFirstCircuit } from "../support/first-circuit.ts";
import { scratchFolder } from "../support/scratch.ts";

const run = (cwd: string, program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });

const SOURCES = {
  "npm pack"(folder: string) {
    run(ROOT, "npm", "pack", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  // This installs the last commit.
  "a git URL": () => `git+${pathToFileURL(ROOT).href}`,
};

test.for(Object.entries(SOURCES))(
  "installed from %s, `open` and `run` work on a sample",
  async ([, source]) => {
    const home = scratchFolder();
    const specifier = source(home);
    writeFileSync(join(home, "package.json"), "{}");
    run(home, "npm", "install", "--prefer-offline", "--no-audit", specifier);
    const bin = join(home, "node_modules", ".bin", "anchorfold");
    const workspace = ["--workspace", join(home, "workspace")];

    const server = await startServer(workspace, process.env, bin);
    onTestFinished(server.stop);
    const { origin, host, hash } = new URL(server.url);
    for (const file of ["", "main.js", "main.css", "icon.svg"]) {
      expect((await fetch(`${origin}/${file}`, { method: "HEAD" })).status).toBe(200);
    }
    const socket = new WebSocket(`ws://${host}/api?${hash.slice(1)}`, { origin });
    await once(socket, "open");
    const { circuit, statuses } = await runFirstCircuit({
      send: (bytes) => socket.send(bytes),
      onMessage: (listener) => socket.on("message", listener),
    });
    expect(statuses).toEqual(FIVE_DONE);
    await server.stop();

    writeFileSync(join(home, "first.circuit.json"), JSON.stringify(circuit));
    const report = JSON.parse(run(home, bin, "run", "first.circuit.json", "--json", ...workspace));
    expect(Object.values<{ status: string }>(report.nodes).map(({ status }) => status)).toEqual(FIVE_DONE);
  },
);
