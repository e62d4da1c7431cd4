import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI } from "../../build/paths.ts";

export const REPEATS = 3;

export const seconds = (value) => `${value.toFixed(2)} s`;
export const milliseconds = (value) => `${value.toFixed(0)} ms`;
export const megabytes = (value) => `${value.toFixed(0)} MB`;
export const rate = (value) =>
  value >= 1e9 ? `${(value / 1e9).toFixed(1)} billion` : `${(value / 1e6).toPrecision(3)} million`;
export const times = (own, peer) => (peer ? `${(own / peer).toFixed(own / peer < 10 ? 1 : 0)}×` : "–");

export function printTable(title, header, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log(
    [`\n### ${title}\n`, line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n"),
  );
}

// On Linux, maxRSS starts from the parent's size, and only the kernel's own mark starts afresh.
const PEAK_PROBE = `const fs = require("fs");
process.on("exit", () => {
  const own = process.platform === "linux" && /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1];
  fs.writeSync(2, "peak " + (own || process.resourceUsage().maxRSS));
});`;

/** A whole process, on a new workspace unless one is given. The best of some runs. */
export function timeCommand(folder, words, { workspace, repeats = REPEATS } = {}) {
  const probe = join(folder, "peak.cjs");
  writeFileSync(probe, PEAK_PROBE);
  const runs = Array.from({ length: repeats }, () => {
    const all = [
      "-r",
      probe,
      CLI,
      ...words,
      "--json",
      "--workspace",
      workspace ?? mkdtempSync(join(folder, "workspace-")),
    ];
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, all, { encoding: "utf8", maxBuffer: 1e9 });
    if (status !== 0)
      throw new Error(`anchorfold ${words.join(" ")} failed: ${stdout.slice(0, 2000)}${stderr}`);
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes: Number(stderr.split("peak ").at(-1)) / 1024,
    };
  });
  return {
    seconds: Math.min(...runs.map((run) => run.seconds)),
    megabytes: Math.max(...runs.map((run) => run.megabytes)),
  };
}

/** Null without a Python that has vectorbt. */
export function askPeers(...words) {
  const python = process.env.PEERS_PYTHON;
  return python
    ? JSON.parse(
        execFileSync(python, [join(import.meta.dirname, "peers.py"), ...words], { encoding: "utf8" }),
      )
    : null;
}
