// What each command prints for a person.
import { parseTime, type Span } from "#engine/market/time";
import { EVIDENCE } from "#engine/validation/evidence";
import { criteriaText, criterionText, criterionValue } from "#engine/view/criteria";
import { format, formatParams, formatTime, plural } from "#engine/view/format";
import type { Holdout } from "#nodes/contract";
import type { Commitment, HoldoutOutlook, Stamp } from "#nodes/holdout";
import type { HostApi } from "../api/types.ts";
import { viewNodes } from "../run/report.ts";
import type { Run } from "../run/runner.ts";
import { blockLines, findingLines, grid, indent, paragraph, spaced, styled } from "./terminal.ts";

const MOST_EVENTS = 15;
const MOST_NAMES = 8;

const dateOf = (time: string) => formatTime(parseTime(time));
const some = (names: string[]) =>
  names.slice(0, MOST_NAMES).join(", ") +
  (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "");

function holdoutText({ status, outlook }: Holdout): string {
  if (status.state === "sealed" && outlook.bars === 0) return "no outcome, and no bar past the anchor";
  if (status.state !== "revealed") return `no outcome yet, holdout ${status.state} and ${outlook.status}`;
  return `${status.stamp.passed ? "passed" : "failed"}, holdout ${status.stamp.holdout}, look ${status.stamp.look}`;
}

export async function runLines(run: Run): Promise<string[]> {
  const { stage, evidence, holdout, trials } = run;
  const nodes = (await viewNodes(run, true)).map(({ id, title, error, reason, findings, sections }) => [
    styled(`${title} "${id}"`, "bold"),
    ...indent(
      spaced([
        error ? paragraph(`Error: ${error.message}`, "red") : paragraph(reason ?? "", "dim"),
        ...sections.flatMap(({ blocks }) => blocks.map(blockLines)),
        findings.flatMap(findingLines),
      ]),
    ),
  ]);
  return spaced([
    [
      styled(stage.circuit.name, "bold"),
      `Anchor ${format(stage.anchor, "time")}, ${plural(trials, "trial")} in the ledger`,
    ],
    ...nodes,
    [
      styled(`Evidence: ${evidence}${holdout ? ` (${holdoutText(holdout)})` : ""}`, "bold"),
      ...indent(paragraph(EVIDENCE[evidence])),
    ],
  ]);
}

function frozenRows(commitment: Commitment): string[][] {
  const { anchor, evidence, params, hypothesis, trials, raisedFoldCap, data, circuit } = commitment;
  return [
    ["Circuit", circuit.name],
    ["Commitment", commitment.commitment],
    ["Committed at", commitment.committedAt],
    ["Anchor", dateOf(anchor)],
    ...data.map(({ symbols, sealedBars, last }) => [
      "Data",
      `${some(symbols)}: ${plural(sealedBars, "bar")} of holdout, up to ${dateOf(last)}`,
    ]),
    ["Evidence", evidence],
    ["Frozen", formatParams(params)],
    ["Hypothesis", hypothesis || "none stated"],
    ["Trials", format(trials, "count")],
    ...(raisedFoldCap === null ? [] : [["Fold cap", `raised to ${raisedFoldCap}`]]),
  ];
}

export function commitmentLines(
  commitment: Commitment,
  { years, power, status, look }: HoldoutOutlook,
): string[] {
  return spaced([
    [
      styled("Committed", "bold"),
      ...indent(
        grid([
          ...frozenRows(commitment),
          ["To pass", criteriaText(commitment.criteria)],
          ["Holdout", `${status}, look ${look}`],
        ]),
      ),
    ],
    paragraph(
      `A holdout of ${format(years, "ratio")} years proves less than it seems to: a true Sharpe of 1 passes a 5% test on it ${format(power, "share")} of the time. "anchorfold reveal" opens it, once.`,
    ),
  ]);
}

export function stampLines(stamp: Stamp): string[] {
  const { passed, holdout, look, metrics, neverSeen } = stamp;
  const parts = [
    ["Holdout", metrics] as const,
    ...(neverSeen ? [[`Never seen, from ${dateOf(neverSeen.first)}`, neverSeen.metrics] as const] : []),
  ];
  const figures = parts.map(([name, { bars, sharpe, totalReturn, maxDrawdown, trades }]) => [
    name,
    format(bars, "count"),
    format(sharpe, "ratio"),
    format(totalReturn, "change"),
    format(maxDrawdown, "change"),
    format(trades, "count"),
  ]);
  const checks = stamp.checks.map((check) => [
    check.passed ? "pass" : "FAIL",
    criterionText(check.criterion, check.limit),
    criterionValue(check.criterion, check.value),
  ]);
  const later = [
    ["Trials at reveal", format(stamp.trialsAtReveal, "count")],
    ["Revealed at", stamp.revealedAt],
    ["Signer", stamp.signer],
  ];
  return spaced([
    [
      styled(
        `${passed ? "Passed" : "Failed"}: ${stamp.evidence} evidence, holdout ${holdout}, look ${look}`,
        passed ? "green" : "red",
      ),
    ],
    indent(
      grid([["", "Bars", "Sharpe", "Return", "Drawdown", "Trades"], ...figures], (column) => column > 0),
    ),
    indent(grid(checks)),
    indent(grid([...frozenRows(stamp), ...later])),
  ]);
}

export function ledgerLines({
  entries,
  head,
  signer,
  markets,
}: Awaited<ReturnType<HostApi["ledger"]>>): string[] {
  const spans = (all: Span[]) =>
    all.map(({ from, to }) => `${formatTime(from)} until ${formatTime(to)}`).join(", ") || "nothing";
  return spaced([
    grid([
      ["Entries", `${format(entries, "count")}, with the hash chain intact`],
      ["Head", head],
      ["Signer", signer],
    ]),
    ...markets.map(({ names, trials, looks, seen, revealed, events }) => {
      const shown = events.filter(({ kind }, age) => age < MOST_EVENTS || kind === "revealed");
      return [
        styled(`${some(names)}: ${plural(trials, "trial")}, ${plural(looks, "look")}`, "bold"),
        ...indent(
          grid([
            ["Seen", spans(seen)],
            ["Revealed", spans(revealed)],
          ]),
        ),
        ...indent(grid(shown.map(({ at, kind, text }) => [formatTime(at), kind, text]))),
        ...indent(shown.length < events.length ? ["Older events are in --json."] : []),
      ];
    }),
  ]);
}
