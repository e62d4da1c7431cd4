// Runs the desktop shell from a checkout, or finds out why it cannot be run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { OPENED } from "../electron/wire.ts";
import { ELECTRON_PACKAGE, desktopObstacle, findElectron } from "./electron-binary.ts";
import { ROOT } from "./paths.ts";

export type Outcome = { exitCode: number } | { obstacle: string };

const DOWNLOAD_LIMIT_MS = 10 * 60_000;

async function run(program: string, words: string[], timeout?: number) {
  // Some editors set this in their terminals, and it would turn Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(program, words, { env, timeout, stdio: ["ignore", "pipe", "pipe"] });
  let opened = false;
  let complaints = "";
  child.stdout.on("data", (text: Buffer) => {
    opened ||= text.includes(OPENED);
    process.stdout.write(text);
  });
  child.stderr.on("data", (text: Buffer) =>
    opened ? process.stderr.write(text) : (complaints += String(text)),
  );
  const [code, signal] = await once(child, "close").catch((error: Error) => [1, error.message]);
  const lines = complaints.trim().split(/\r?\n/);
  const cause = lines.find((line) => /FATAL/.test(line)) ?? (lines[0] || signal || `exit status ${code}`);
  return { exitCode: (code ?? 1) as number, opened, cause: String(cause) };
}

function explain(cause: string, binary: string): string {
  if (!/sandbox/i.test(cause)) return `Electron stopped before its window opened (${cause})`;
  const helper = `'${join(dirname(binary), "chrome-sandbox")}'`;
  return `this system does not let Electron set up its sandbox (mend that with: sudo chown root ${helper} && sudo chmod 4755 ${helper})`;
}

export async function runDesktop(
  words: string[],
  packageDir = ELECTRON_PACKAGE,
  obstacle = desktopObstacle(),
): Promise<Outcome> {
  if (obstacle) return { obstacle };
  let binary = findElectron(packageDir);
  if (!binary) {
    console.error("Downloading Electron, once…");
    const { cause } = await run(process.execPath, [join(packageDir, "install.js")], DOWNLOAD_LIMIT_MS);
    binary = findElectron(packageDir);
    if (!binary) return { obstacle: `Electron could not be downloaded (${cause})` };
  }
  const { exitCode, opened, cause } = await run(binary, [ROOT, ...words]);
  return opened || exitCode === 0 ? { exitCode } : { obstacle: explain(cause, binary) };
}
