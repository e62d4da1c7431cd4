import { isoTime } from "#engine/market/time";
import type { Block, TableBlock } from "#engine/view/blocks";
import { typesByName } from "../seal/proposal.ts";
import { VERSION } from "../version.ts";
import { aboutNode, type Outcome, type Run } from "./runner.ts";

function nodeJson(id: string, outcome: Outcome) {
  const { status } = outcome;
  if (status === "ok")
    return { status, findings: outcome.presentation.findings, result: outcome.presentation.result };
  if (status === "error") {
    return {
      status,
      findings: [],
      error: { code: outcome.error.code, message: aboutNode(id, outcome.error.message) },
    };
  }
  return { status, findings: [], reason: "reason" in outcome ? outcome.reason : undefined };
}

/** What `run --json` prints. */
export function jsonReport({ stage, evidence, holdout, trials, nodes }: Run) {
  return {
    anchor: Number.isNaN(stage.anchor) ? null : isoTime(stage.anchor),
    evidence,
    holdout: holdout && {
      state: holdout.status.state,
      status: holdout.outlook.status,
      look: holdout.outlook.look,
    },
    trials,
    nodes: Object.fromEntries([...nodes].map(([id, outcome]) => [id, nodeJson(id, outcome)])),
  };
}

/** Each node with its first so many sections worked out. */
export async function viewNodes({ stage, nodes }: Run, most = Infinity) {
  const views = [];
  for (const { id, type } of stage.circuit.nodes) {
    const outcome = nodes.get(id)!;
    const presentation = outcome.status === "ok" ? outcome.presentation : undefined;
    const sections: { title: string; blocks: Block[] }[] = [];
    for (const section of presentation?.sections.slice(0, most) ?? []) {
      sections.push({ title: section.title, blocks: (await section.view({})).blocks });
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
