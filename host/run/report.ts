import { isoTime } from "#engine/market/time";
import type { Fault } from "#engine/problem";
import type { Block, TableBlock } from "#engine/view/blocks";
import { thinChart } from "../api/thin.ts";
import { typesByName } from "../seal/proposal.ts";
import { VERSION } from "../version.ts";
import { aboutNode, type Finished, type Outcome, type Run } from "./runner.ts";

/** What has happened since a Forward-Test node was revealed. Any other node has nothing. */
async function sinceStamp({ forward }: Finished) {
  const { paper, findings = [] } = (await forward?.holdout.opened?.()) ?? {};
  if (!paper) return { findings };
  const { time, metrics, position } = paper.record;
  const [first, last] = [time[0], time[time.length - 1]].map(isoTime);
  return { findings, paper: { first, last, metrics, position, revisedBars: paper.revisedBars } };
}

const faultOf = (id: string, { code, message }: Fault) => ({ code, message: aboutNode(id, message) });

async function nodeJson(id: string, outcome: Outcome) {
  const { status } = outcome;
  if (status === "ok") {
    const { findings, result } = outcome.presentation;
    const later = await sinceStamp(outcome);
    return { status, findings: [...findings, ...later.findings], result: { ...result, paper: later.paper } };
  }
  if (status === "error") return { status, findings: [], error: faultOf(id, outcome.error) };
  return { status, findings: [], reason: "reason" in outcome ? outcome.reason : undefined };
}

/** Each failed node's fault. */
export const faultsOf = ({ nodes }: Run) =>
  [...nodes].flatMap(([id, outcome]) => (outcome.status === "error" ? [faultOf(id, outcome.error)] : []));

/** What `run --json` prints. */
export async function jsonReport({ stage, evidence, holdout, trials, nodes }: Run) {
  const entries = await Promise.all(
    [...nodes].map(async ([id, outcome]) => [id, await nodeJson(id, outcome)] as const),
  );
  return {
    anchor: Number.isNaN(stage.anchor) ? null : isoTime(stage.anchor),
    evidence,
    holdout: holdout && {
      state: holdout.status.state,
      status: holdout.outlook.status,
      look: holdout.outlook.look,
    },
    trials,
    nodes: Object.fromEntries(entries),
  };
}

/** Each node with its sections worked out. In brief, that is its summary, its folds and any paper trading. */
export async function viewNodes({ stage, nodes }: Run, inBrief = false) {
  const views = [];
  for (const { id, type } of stage.circuit.nodes) {
    const outcome = nodes.get(id)!;
    const presentation = outcome.status === "ok" ? outcome.presentation : undefined;
    const sections: { title: string; blocks: Block[] }[] = [];
    const hasPaper = outcome.status === "ok" && "paper" in (await sinceStamp(outcome));
    for (const [place, section] of presentation?.sections.entries() ?? []) {
      const isBrief = place === 0 || section.id === "folds" || (hasPaper && section.id === "paper");
      if (inBrief && !isBrief) continue;
      const { blocks } = await section.view({});
      sections.push({
        title: section.title,
        blocks: blocks.map((block) => (block.kind === "time-chart" ? thinChart(block, {}) : block)),
      });
    }
    views.push({
      id,
      title: typesByName.get(type)?.title ?? type,
      status: outcome.status,
      error: outcome.status === "error" ? outcome.error : undefined,
      reason: "reason" in outcome ? outcome.reason : undefined,
      findings: presentation?.findings ?? [],
      sections,
    });
  }
  return views;
}

export type NodeView = Awaited<ReturnType<typeof viewNodes>>[number];

export const tablesIn = (blocks: Block[]): TableBlock[] => blocks.filter((block) => block.kind === "table");

export async function htmlReport(
  { stage, evidence, trials, holdout }: Run,
  nodes: NodeView[],
): Promise<string> {
  const { renderReport } = await import("../report/html.ts");
  return renderReport({
    circuit: stage.circuit,
    version: VERSION,
    anchor: stage.anchor,
    evidence,
    trials,
    holdout: holdout?.status ?? null,
    nodes,
  });
}

/** Safe as the name of a file on any system. */
export const fileName = (parts: string[], ending: string): string =>
  `${parts.map((part) => part.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)).join("-")}.${ending}`;
