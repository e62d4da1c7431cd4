import type { Circuit } from "#engine/graph/circuit";
import type { Fault, Finding } from "#engine/problem";
import { EVIDENCE, type Evidence } from "#engine/validation/evidence";
import { type Block, type Figure, type VerdictBlock, OUTCOME_TONES } from "#engine/view/blocks";
import { formatTime } from "#engine/view/format";
import type { HoldoutState } from "#nodes/holdout";
import { callout, capitalised, cards, renderBlock, verdict } from "./blocks.ts";
import { diagram, settingsTable } from "./circuit.ts";
import { type Content, html } from "./markup.ts";
import { holdoutFigure, holdoutWarning, sealSection } from "./seal.ts";
import { STYLE } from "./style.ts";

export interface ReportNode {
  id: string;
  title: string;
  status: string;
  error?: Fault;
  findings: Finding[];
  sections: { title: string; blocks: Block[] }[];
}

export interface ReportInput {
  circuit: Circuit;
  version: string;
  anchor: number;
  evidence: Evidence;
  trials: number;
  holdout: HoldoutState | null;
  nodes: ReportNode[];
}

type Verdicts = { node: ReportNode; block: VerdictBlock }[];

/** The verdict of the node that feeds a commitment or a forward test comes first. */
function verdictsOf({ nodes, circuit }: ReportInput): Verdicts {
  const tests = circuit.nodes.filter(({ type }) => type === "forward-test").map(({ id }) => id);
  const isTested = (id: string): number =>
    Number(circuit.edges.some(({ from, to }) => from === id && tests.includes(to)));
  return nodes
    .flatMap((node) =>
      node.sections
        .flatMap(({ blocks }) => blocks.filter((block) => block.kind === "verdict"))
        .slice(0, 1)
        .map((block) => ({ node, block })),
    )
    .sort((a, b) => isTested(b.node.id) - isTested(a.node.id));
}

function outcomeFigure(holdout: HoldoutState | null, verdicts: Verdicts): Figure {
  const figure = { label: "Outcome", unit: "text" } as const;
  if (holdout?.state === "revealed") {
    const { passed } = holdout.stamp;
    const help = "On the holdout, by the criteria committed beforehand.";
    return { ...figure, value: passed ? "Passed" : "Failed", tone: passed ? "good" : "bad", help };
  }
  const [first, ...others] = verdicts.map(({ block }) => block.outcome);
  if (!first)
    return { ...figure, value: "None yet", help: "There is no verdict, and no forward test has run." };
  if (others.some((outcome) => outcome !== first))
    return { ...figure, value: "Mixed", tone: "warning", help: "The walk-forwards below disagree." };
  return {
    ...figure,
    value: capitalised(first),
    tone: OUTCOME_TONES[first],
    help: "The walk-forward's verdict, on visible bars.",
  };
}

function nodeSection({ id, title, status, error, findings, sections }: ReportNode): Content {
  // Verdicts are at the top of the page.
  const shown = sections
    .map((section) => ({
      title: section.title,
      parts: section.blocks.map((block) => block.kind !== "verdict" && renderBlock(block)),
    }))
    .filter(({ parts }) => parts.some(Boolean));
  return html`<section>
    <h2>${title} <small>${id}</small></h2>
    ${status !== "ok" && callout(error ? "bad" : "benchmark", error?.message ?? `It has no result, since it is ${status}.`)}
    ${findings.map(({ level, message }) => callout(level === "warning" ? level : "benchmark", message))}
    ${shown.map(
      (section) =>
        html`<h3>${section.title}</h3>
          ${section.parts}`,
    )}
  </section>`;
}

/** One page that needs no script and no other file. It holds only what it is given. */
export function renderReport(input: ReportInput): string {
  const { circuit, version, anchor, evidence, trials, holdout, nodes } = input;
  const titleOf = (id: string): string => nodes.find((node) => node.id === id)?.title ?? id;
  const verdicts = verdictsOf(input);
  const summary: Figure[] = [
    { label: "Evidence", value: capitalised(evidence), unit: "text" },
    outcomeFigure(holdout, verdicts),
    holdoutFigure(holdout),
    {
      label: "Trials",
      value: trials,
      unit: "count",
      help: "All that this workspace has tried on this market.",
    },
  ];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${circuit.name}: Anchorfold report</title>
        ${STYLE}
      </head>
      <body>
        <main>
          <header>
            <p class="eyebrow">
              Anchorfold report${Number.isFinite(anchor) && ` · anchor ${formatTime(anchor)}`}
            </p>
            <h1>${circuit.name}</h1>
            ${circuit.description && html`<p>${circuit.description}</p>`} ${cards(summary, true)}
            ${holdoutWarning(holdout)}
            <p class="note">${EVIDENCE[evidence]}</p>
          </header>
          ${verdicts.map(
            ({ node, block }) =>
              html`<h2>Verdict <small>${node.id}</small></h2>
                ${verdict(block)}`,
          )}
          <h2>Circuit</h2>
          ${diagram(circuit, titleOf)} ${settingsTable(circuit, titleOf)} ${nodes.map(nodeSection)}
          ${sealSection(holdout)}
          <footer>
            Made by Anchorfold ${version}. These are simulated results, and not investment advice.
          </footer>
        </main>
      </body>
    </html>`.text;
}
