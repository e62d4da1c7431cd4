import { setMaxListeners } from "node:events";
import { Evaluator } from "#engine/graph/evaluator";
import type { NodeState } from "#engine/graph/node-state";
import { upstreamOf } from "#engine/graph/wiring";
import { Problem, toFault } from "#engine/problem";
import { didYouMean } from "#engine/suggest";
import { byStrength, type Evidence } from "#engine/validation/evidence";
import type { Done, Holdout, LedgerFacts, Presentation, Services } from "#nodes/contract";
import { nodeTypes } from "#nodes/registry";
import type { Spend } from "../api/types.ts";
import { sha256 } from "../digest.ts";
import { holdoutOf } from "../seal/holdout.ts";
import { type Proposal, propose } from "../seal/proposal.ts";
import { finishReveals } from "../seal/reveal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Job, setStage, type Stage } from "./stage.ts";

export type Finished = Extract<NodeState<Done>, { status: "ok" }> & {
  presentation: Presentation;
  /** Of a Forward-Test node. */
  forward?: { proposal: Proposal; holdout: Holdout };
};

export type Outcome = Exclude<NodeState<Done>, { status: "ok" }> | Finished;

export interface Run {
  stage: Stage;
  /** In the circuit's order. */
  nodes: Map<string, Outcome>;
  /** The strongest kind wired into a Forward-Test node, and that node's holdout. */
  evidence: Evidence;
  holdout?: Holdout;
  trials: number;
}

export interface Watchers {
  onStage?: (stage: Stage) => void;
  onProgress?: (id: string, fraction: number) => void;
  onNode?: (id: string, outcome: Outcome, stage: Stage) => void;
}

/** Evaluates circuits under the seal. It keeps results from one run to the next. */
export class Runner {
  private readonly workspace: Workspace;
  private readonly evaluator = new Evaluator<Services, Done>(nodeTypes);
  private readonly recorded = new WeakSet<Done>();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  async run(
    job: Job,
    allowance: number,
    { onStage, onProgress, onNode }: Watchers,
  ): Promise<Run | { spend: Spend }> {
    const { compute, trials } = this.workspace;
    // Every job on the pool listens for it.
    setMaxListeners(0, job.signal);
    await finishReveals(this.workspace);
    const stage = await setStage(this.workspace, job);
    if ("spend" in stage) return stage;
    onStage?.(stage);

    const recordings: Promise<void>[] = [];
    const onState = (id: string, state: NodeState<Done>) => {
      if (state.status === "running") onProgress?.(id, state.progress);
      if (state.status !== "ok") return onNode?.(id, state, stage);
      const recording = this.record(stage, state.done).then(() =>
        onNode?.(id, this.present(stage, id, state), stage),
      );
      // It is awaited below, but may fail long before then.
      recording.catch(() => {});
      recordings.push(recording);
    };
    const services = { deliver: stage.deliver, compute, digest: sha256 };
    const states = await this.evaluator.evaluate(job.circuit, {
      services,
      signal: job.signal,
      allowance,
      onState,
    });
    await Promise.all(recordings);
    await trials.prepare(stage.series);

    // Once more, so that every node uses the final count of trials.
    const nodes = new Map(job.circuit.nodes.map(({ id }) => [id, this.present(stage, id, states.get(id)!)]));
    const [strongest] = [...nodes.values()]
      .flatMap((outcome) => (outcome.status === "ok" && outcome.forward) || [])
      .sort((a, b) => byStrength(a.proposal.draft.evidence, b.proposal.draft.evidence));
    const evidence = strongest?.proposal.draft.evidence ?? "unvalidated";
    return { stage, nodes, evidence, holdout: strongest?.holdout, trials: trials.count(stage.series) };
  }

  private async record(stage: Stage, done: Done): Promise<void> {
    const { trials } = this.workspace;
    if (!this.recorded.has(done)) {
      for (const { market, ...trial } of done.trials ?? [])
        trials.record({ series: stage.seriesOf(market), ...trial });
      this.recorded.add(done);
    }
    await trials.prepare(stage.series);
  }

  private present(stage: Stage, id: string, state: NodeState<Done>): Outcome {
    if (state.status !== "ok") return state;
    const trials: LedgerFacts["trials"] = ({ market }) => this.workspace.trials.count(stage.seriesOf(market));
    try {
      const { frozen } = state.done;
      const proposal = frozen && propose(stage, id, frozen, trials(frozen.model));
      const forward = proposal && { proposal, holdout: holdoutOf(this.workspace, proposal) };
      return {
        ...state,
        forward,
        presentation: state.done.present({ trials, holdout: () => forward!.holdout }),
      };
    } catch (error) {
      return { status: "error", error: toFault(error) };
    }
  }
}

/** What a Forward-Test node would commit to. With no id, the circuit must have just one. */
export function proposalOf({ stage, nodes }: Run, id?: string): Proposal {
  const ids = stage.circuit.nodes.filter(({ type }) => type === "forward-test").map((node) => node.id);
  if (ids.length === 0)
    throw new Problem("no-forward-test", "The circuit has no Forward-Test node. Wire one in.");
  if (id === undefined && ids.length > 1) {
    throw new Problem(
      "which-node",
      `The circuit has several Forward-Test nodes. Name one with --node: ${ids.join(", ")}.`,
    );
  }
  const chosen = id ?? ids[0];
  if (!ids.includes(chosen)) {
    throw new Problem("which-node", `There is no Forward-Test node "${chosen}".${didYouMean(chosen, ids)}`);
  }
  const outcome = nodes.get(chosen)!;
  if (outcome.status === "ok") return outcome.forward!.proposal;
  const failed = [...upstreamOf(chosen, stage.circuit.edges)].find(
    (one) => nodes.get(one)?.status === "error",
  );
  const cause = nodes.get(failed ?? chosen)!;
  if (cause.status === "error") throw new Problem(cause.error.code, aboutNode(failed!, cause.error.message));
  throw new Problem("not-evaluated", `"${chosen}" has no result yet. Run the circuit first.`);
}

export const aboutNode = (id: string, message: string): string => `Node "${id}": ${message}`;
