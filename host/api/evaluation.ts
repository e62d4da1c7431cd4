// The circuit that one window is working on.
import { Lru } from "#engine/lru";
import { Problem } from "#engine/problem";
import type { Section, SectionView } from "#engine/view/blocks";
import type { Presentation } from "#nodes/contract";
import { LIGHT_WORK } from "#nodes/registry";
import { remember } from "../memo.ts";
import { tableToCsv } from "../report/csv.ts";
import { fileName, htmlReport, tablesIn, viewNodes } from "../run/report.ts";
import { type Outcome, proposalOf, type Run, Runner } from "../run/runner.ts";
import type { Stage } from "../run/stage.ts";
import { timelineOf } from "../run/timeline.ts";
import { commit } from "../seal/commit.ts";
import { reveal } from "../seal/reveal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { gatherer, stopwatch } from "./gatherer.ts";
import { nodeReport } from "./node-report.ts";
import { fitBlock } from "./thin.ts";
import type {
  Download,
  EvaluationReply,
  EvaluationRequest,
  HostApi,
  HostEvents,
  NodeReport,
} from "./types.ts";

/** Whose headline stands for a run, most telling last. */
const TELLING = ["optimizer", "walk-forward"];

const download = (name: string, type: string, text: string): Download => ({
  name,
  type,
  bytes: new TextEncoder().encode(text),
});

export function evaluationHandlers(workspace: Workspace, events: HostEvents) {
  const runner = new Runner(workspace);
  const results = new Map<string, Presentation>();
  const views = new WeakMap<Section, Lru<Promise<SectionView>>>();
  let current = { circuitId: "", stop: new AbortController(), run: Promise.resolve<Run | null>(null) };

  function report(id: string, outcome: Outcome, stage: Stage): NodeReport {
    if (outcome.status === "ok") results.set(id, outcome.presentation);
    return nodeReport(id, outcome, stage, String(workspace.ledger.entries.length));
  }

  function keepRun({ circuitId, circuit }: EvaluationRequest, { nodes, stage }: Run): void {
    if (stage.holdings.size === 0 || [...nodes.values()].some(({ status }) => status === "waiting")) return;
    const telling = circuit.nodes
      .filter(({ id, type }) => type !== "forward-test" && nodes.get(id)?.status === "ok")
      .sort((a, b) => TELLING.indexOf(a.type) - TELLING.indexOf(b.type))
      .at(-1);
    const figure = telling ? results.get(telling.id)!.headline.figure : null;
    workspace.circuits.addRun(circuitId, { at: Date.now(), circuit, figure });
  }

  async function evaluate(request: EvaluationRequest): Promise<EvaluationReply> {
    const { circuitId, circuit, heavy, unseal = false } = request;
    current.stop.abort();
    for (const id of results.keys()) {
      if (circuitId !== current.circuitId || !circuit.nodes.some((node) => node.id === id))
        results.delete(id);
    }
    const stop = new AbortController();
    const isCurrent = () => current.stop === stop;
    let isOver = false;
    const [gather, timed] = [gatherer(() => isCurrent() && !isOver), stopwatch()];
    function send(id: string, changed: NodeReport): void {
      const told = { ...changed, secondsLeft: timed(id, changed.progress) };
      gather(id, () => events.nodeChanged(id, told));
    }
    const onReading = (id: string, progress: number) =>
      send(id, { status: "running", progress, findings: [] });
    const folder = workspace.circuits.folderOf(circuitId);
    const running = runner.run(
      { circuit, scope: circuitId, folder, unseal, signal: stop.signal, onReading },
      heavy ? Infinity : LIGHT_WORK,
      {
        onStage: (stage) => gather(stage, () => events.evaluationStarted(timelineOf(workspace, stage))),
        onNode(id, outcome, stage) {
          if (!isCurrent()) return;
          const trials = outcome.status === "ok" ? workspace.trials.count(stage.series) : undefined;
          send(id, { ...report(id, outcome, stage), trials });
        },
      },
    );
    current = {
      circuitId,
      stop,
      run: running.then(
        (run) => ("spend" in run ? null : run),
        () => null,
      ),
    };

    const run = await running
      .finally(() => (isOver = true))
      .catch((error: unknown) => {
        if (error !== stop.signal.reason) throw error;
      });
    if (!isCurrent()) return { outcome: "superseded" };
    if (!run) {
      const waiting: NodeReport = { status: "waiting", reason: "Cancelled.", findings: [] };
      const nodes = Object.fromEntries(circuit.nodes.map(({ id }) => [id, waiting]));
      return { outcome: "done", timeline: null, evidence: "unvalidated", trials: null, nodes };
    }
    if ("spend" in run) return { outcome: "needs-consent", spend: run.spend };
    const { stage, evidence, trials } = run;
    const nodes = Object.fromEntries([...run.nodes].map(([id, outcome]) => [id, report(id, outcome, stage)]));
    keepRun(request, run);
    return { outcome: "done", timeline: timelineOf(workspace, stage), evidence, trials, nodes };
  }

  async function lastRun(): Promise<Run> {
    const awaited = current;
    const run = await awaited.run;
    if (awaited !== current) return lastRun();
    if (!run) throw new Problem("not-evaluated", "The circuit has no results yet. Run it first.");
    return run;
  }

  function view(
    nodeId: string,
    sectionId: string,
    chosen: Record<string, string> = {},
  ): Promise<SectionView> {
    const section = results.get(nodeId)?.sections.find(({ id }) => id === sectionId);
    if (!section)
      throw new Problem("no-section", `"${nodeId}" has no result "${sectionId}". Run the circuit first.`);
    const recent = remember(views, section, () => new Lru<Promise<SectionView>>(4));
    return recent.obtain(JSON.stringify(chosen), async () => section.view(chosen));
  }

  /** What each section was last shown with, so that its export is the table on the screen. */
  const choices = new Map<string, Record<string, string> | undefined>();

  return {
    evaluate,
    cancel: () => current.stop.abort(),
    async section(nodeId, sectionId, query) {
      choices.set(JSON.stringify([nodeId, sectionId]), query.chosen);
      const whole = await view(nodeId, sectionId, query.chosen);
      return { ...whole, blocks: whole.blocks.map((block) => fitBlock(block, query)) };
    },
    commit: async (nodeId) => commit(workspace, proposalOf(await lastRun(), nodeId)),
    reveal: async (nodeId, acceptSeen) => reveal(workspace, proposalOf(await lastRun(), nodeId), acceptSeen),
    async exportReport() {
      const run = await lastRun();
      return download(
        fileName([run.stage.circuit.name], "html"),
        "text/html",
        await htmlReport(run, await viewNodes(run)),
      );
    },
    async exportTable(nodeId, sectionId, tableId) {
      const { blocks } = await view(nodeId, sectionId, choices.get(JSON.stringify([nodeId, sectionId])));
      const table = tablesIn(blocks).find(({ id }) => id === tableId);
      if (!table)
        throw new Problem("no-table", `"${nodeId}" has no table "${tableId}". Run the circuit again.`);
      return download(fileName([nodeId, tableId], "csv"), "text/csv", tableToCsv(table));
    },
  } satisfies Partial<HostApi>;
}
