// The commands that work on a workspace.
import { join, resolve } from "node:path";
import { createPool } from "../pool/pool.ts";
import { faultsOf, fileName, htmlReport, jsonReport, tablesIn, viewNodes } from "../run/report.ts";
import { proposalOf, type Run, Runner } from "../run/runner.ts";
import { commit } from "../seal/commit.ts";
import { holdoutOf } from "../seal/holdout.ts";
import { refuseSpend } from "../seal/refusal.ts";
import { reveal } from "../seal/reveal.ts";
import { readCircuitFile } from "../workspace/circuit-file.ts";
import { explainStorage } from "../workspace/database.ts";
import { defaultWorkspace } from "../workspace/location.ts";
import { openWorkspace, type Workspace } from "../workspace/workspace.ts";
import { type Options, type Output, toJson, WORKER_FILE, writeOut } from "./output.ts";
import { commitmentLines, ledgerLines, runLines, stampLines } from "./summaries.ts";
import { plain, progressBar } from "./terminal.ts";

type RunOptions = Options & { unseal?: boolean; workers?: number; node?: string };

/** The lines are worked out here, since a section may still need the workspace. */
async function inWorkspace(
  options: RunOptions,
  job: (workspace: Workspace) => Promise<Output>,
): Promise<Output> {
  const pool = createPool({ workerFile: WORKER_FILE, workers: options.workers });
  const workspace = openWorkspace(options.workspace ?? defaultWorkspace(), pool, true);
  try {
    const output = await job(workspace);
    const lines = options.json ? [] : await output.lines();
    return { ...output, lines: () => lines };
  } catch (error) {
    throw explainStorage(error, workspace.folder);
  } finally {
    workspace.database.close();
    pool.close();
  }
}

function afterRun(
  file: string,
  options: RunOptions,
  job: (run: Run, workspace: Workspace) => Output | Promise<Output>,
) {
  const named = readCircuitFile(file);
  return inWorkspace(options, async (workspace) => {
    const bar = progressBar();
    const { signal } = new AbortController();
    const onReading = (id: string, fraction: number) => bar.show(id, fraction);
    const run = await new Runner(workspace)
      .run({ ...named, scope: resolve(file), unseal: options.unseal ?? false, signal, onReading }, Infinity, {
        onProgress: onReading,
      })
      .finally(bar.clear);
    if ("spend" in run) throw refuseSpend(run.spend, `consent with "anchorfold run --unseal"`);
    return job(run, workspace);
  });
}

const hasFailed = ({ nodes }: Run) => [...nodes.values()].some(({ status }) => status !== "ok");

export const runCommand = (file: string, options: RunOptions) =>
  afterRun(file, options, async (run) => ({
    json: await jsonReport(run),
    lines: () => runLines(run),
    faults: faultsOf(run),
    failed: hasFailed(run),
  }));

export const commitCommand = (file: string, options: RunOptions) =>
  afterRun(file, options, (run, workspace) => {
    const proposal = proposalOf(run, options.node);
    const commitment = commit(workspace, proposal);
    const { outlook } = holdoutOf(workspace, proposal);
    return { json: { ...commitment, outlook }, lines: () => commitmentLines(commitment, outlook) };
  });

export const revealCommand = (file: string, options: RunOptions & { acceptSeen?: boolean; out?: string }) =>
  afterRun(file, options, async (run, workspace) => {
    const stamp = await reveal(workspace, proposalOf(run, options.node), options.acceptSeen ?? false);
    if (options.out)
      writeOut(options.out, toJson(stamp), " The stamp is safe in the ledger: reveal again to get it.");
    return { json: stamp, lines: () => stampLines(stamp) };
  });

export const reportCommand = (file: string, options: RunOptions & { out?: string; csv?: string }) =>
  afterRun(file, options, async (run) => {
    const nodes = await viewNodes(run);
    const report = options.out ?? fileName([run.stage.circuit.name], "html");
    writeOut(report, await htmlReport(run, nodes));
    const tables = new Set<string>();
    if (options.csv !== undefined) {
      const { tableToCsv } = await import("../report/csv.ts");
      for (const { id, sections } of nodes) {
        for (const table of tablesIn(sections.flatMap(({ blocks }) => blocks))) {
          let path = join(options.csv, fileName([id, table.id], "csv"));
          if (tables.has(path))
            path = join(options.csv, fileName([id, table.id, String(tables.size)], "csv"));
          writeOut(path, tableToCsv(table));
          tables.add(path);
        }
      }
    }
    const errors = faultsOf(run);
    return {
      json: { report, tables: [...tables], errors },
      lines: () => [report, ...tables].map((path) => plain(`Wrote ${path}`)),
      faults: errors,
      failed: hasFailed(run),
    };
  });

export const ledgerCommand = (options: Options) =>
  inWorkspace(options, async (workspace) => {
    const ledger = await (await import("../ledger/overview.ts")).overview(workspace);
    return { json: ledger, lines: () => ledgerLines(ledger) };
  });
