import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Circuit } from "#engine/graph/circuit";
import { openChannel } from "#host/api/channel";
import type { EvaluationRequest, HostApi, HostEvents } from "#host/api/types";
import { openHost } from "#host/host";
import { CLI, DIST } from "../../../build/paths.ts";
import { scratchFolder } from "../../support/scratch.ts";
import { type Bar, writePrices } from "./prices.ts";

export const SQLITE = createRequire(import.meta.url).resolve(
  Number(process.versions.napi) >= 10 ? "better-sqlite3" : "better-sqlite3-node20",
);

/** A host with one window on it. `heard` gathers every message to the window, and `toWorkers` those to workers. */
function openApp(workspace: string, circuitFile?: string) {
  const [heard, toWorkers] = [[] as Uint8Array[], [] as unknown[]];
  const host = openHost({
    workspace,
    circuitFile,
    workerFile: join(DIST, "worker.cjs"),
    onMessage: (message) => toWorkers.push(message),
  });
  onTestFinished(() => host.close());
  let toHost: (bytes: Uint8Array) => void;
  let toPage: (bytes: Uint8Array) => void;
  host.connect({
    send: (bytes) => (heard.push(bytes), toPage(bytes)),
    onMessage: (listener) => (toHost = listener),
  });
  const events = { evaluationStarted() {}, nodeChanged() {}, importProgress() {}, command() {} };
  const api = openChannel<HostApi, HostEvents>(
    { send: (bytes) => toHost(bytes), onMessage: (listener) => (toPage = listener) },
    events,
  );

  const ask = (circuit: Circuit, more?: Partial<EvaluationRequest>) =>
    api.evaluate({ circuitId: "test", circuit, heavy: true, ...more });
  async function run(circuit: Circuit, more?: Partial<EvaluationRequest>) {
    const reply = await ask(circuit, more);
    if (reply.outcome !== "done") throw new Error(`The evaluation ended as ${reply.outcome}`);
    return reply;
  }
  const forward = async (circuit: Circuit) => (await run(circuit)).nodes["forward-test"].forward!;
  async function open(circuit: Circuit, acceptSeen = false) {
    await run(circuit);
    await api.commit("forward-test");
    return api.reveal("forward-test", acceptSeen);
  }
  return { api, ask, run, forward, open, heard, toWorkers, close: () => host.close() };
}

/** A scratch folder with a workspace in it, to use through the API or the command line. */
export function newBench() {
  const folder = scratchFolder();
  const workspace = join(folder, "workspace");
  const write = (name: string, content: unknown) => {
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
    return join(folder, name);
  };
  const text = (words: string[], nodeOptions: string[] = []) =>
    new Promise<{ status: number | string; stdout: string; stderr: string }>((done) => {
      const all = [...nodeOptions, CLI, ...words, "--workspace", workspace];
      execFile(process.execPath, all, { cwd: folder }, (error, stdout, stderr) =>
        done({ status: error?.signal ?? error?.code ?? 0, stdout, stderr }),
      );
    });
  async function cli(...words: string[]) {
    const { status, stdout } = await text([...words, "--json"]);
    return { status, json: JSON.parse(stdout) };
  }
  return {
    folder,
    workspace,
    write,
    text,
    cli,
    prices: (name: string, prices: Bar[] | Record<string, Bar[]>) => writePrices(folder, name, prices),
    app: (circuitFile?: string) => openApp(workspace, circuitFile),
    /** Changes a database of the workspace behind the product's back. */
    sql(script: string, file = "workspace.db") {
      const database = new (createRequire(import.meta.url)(SQLITE))(join(workspace, file));
      try {
        database.exec(script);
      } finally {
        database.close();
      }
    },
  };
}
