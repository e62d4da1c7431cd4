import { criteriaText, criterionText, criterionValue } from "#engine/view/criteria";
import type { Figure } from "#engine/view/blocks";
import { format, formatParams, formatTime, plural } from "#engine/view/format";
import type { Commitment, HoldoutState, HoldoutStatus, Stamp } from "#nodes/holdout";
import { callout, capitalised } from "./blocks.ts";
import { facts } from "./circuit.ts";
import { type Content, html } from "./markup.ts";

const STATUS: Record<HoldoutStatus, Pick<Figure, "tone"> & { help: string }> = {
  clean: { tone: "good", help: "None of its dates had ever been visible or revealed." },
  seen: { tone: "warning", help: "Some of its dates had been visible before, so it is not a blind test." },
  spent: { tone: "bad", help: "Some of its dates had been revealed before, so it is not a fresh test." },
};

export function holdoutFigure(holdout: HoldoutState | null): Figure {
  const figure = { label: "Holdout", unit: "text" } as const;
  if (holdout?.state === "revealed") {
    const { holdout: status, look } = holdout.stamp;
    return { ...figure, value: `${capitalised(status)}, look ${look}`, ...STATUS[status] };
  }
  const value = holdout ? capitalised(holdout.state) : "Not tested";
  return { ...figure, value, tone: "holdout", help: "No figure here has met the bars past the anchor." };
}

export function holdoutWarning(holdout: HoldoutState | null): Content {
  if (holdout?.state !== "revealed" || holdout.stamp.holdout === "clean") return null;
  const { holdout: status, look } = holdout.stamp;
  const text = `${STATUS[status].help} Read its result as weaker evidence than that of a clean holdout.`;
  return status === "spent"
    ? callout("bad spent", text, `SPENT HOLDOUT: look ${look}`)
    : callout("warning", text, "Seen holdout");
}

const when = (iso: string): string => `${formatTime(Date.parse(iso))} UTC`;
const code = (text: string): Content => html`<code>${text}</code>`;

const commitmentFacts = (frozen: Commitment): [string, Content][] => [
  ["Hypothesis", frozen.hypothesis !== "" && frozen.hypothesis],
  ["Parameters", formatParams(frozen.params)],
  ["Pass criteria", criteriaText(frozen.criteria)],
  ["Anchor", when(frozen.anchor)],
  [
    "Sealed",
    frozen.data.map(
      ({ node, sealedBars, last }) =>
        html`<div>${node}: ${plural(sealedBars, "bar")}, to ${when(last)}</div>`,
    ),
  ],
  ["Trials at commitment", format(frozen.trials, "count")],
  ["Fold cap", frozen.raisedFoldCap !== null && `Raised to ${frozen.raisedFoldCap}`],
  ["Committed", when(frozen.committedAt)],
  ["Commitment", code(frozen.commitment)],
];

function revealFacts(stamp: Stamp): [string, Content][] {
  const checks = stamp.checks.map(({ criterion, limit, value, passed }) => {
    return html`<div class="${passed ? "good" : "bad"}">
      ${passed ? "✓" : "✕"} ${criterionText(criterion, limit)}: it was ${criterionValue(criterion, value)}
    </div>`;
  });
  const summary = ({ bars, sharpe, totalReturn, maxDrawdown, trades }: Stamp["metrics"]): string =>
    `Sharpe ${format(sharpe, "ratio")}, return ${format(totalReturn, "change")}, drawdown ${format(maxDrawdown, "change")}, ${plural(trades, "trade")} in ${plural(bars, "bar")}`;
  return [
    ["Result", [html`<b>${stamp.passed ? "Passed" : "Failed"}</b>`, checks]],
    ["Holdout", `${capitalised(stamp.holdout)}, look ${stamp.look}. ${summary(stamp.metrics)}`],
    [
      "Never-seen part",
      !!stamp.neverSeen && `From ${when(stamp.neverSeen.first)}. ${summary(stamp.neverSeen.metrics)}`,
    ],
    ...commitmentFacts(stamp),
    [
      "Revealed",
      `${when(stamp.revealedAt)}, after ${plural(stamp.trialsAtReveal, "trial")}, by Anchorfold ${stamp.version}`,
    ],
    ["Data fingerprints", stamp.fingerprints.map(code)],
    ["Signer", code(stamp.signer)],
    ["Signature", code(stamp.signature)],
  ];
}

export function sealSection(holdout: HoldoutState | null): Content {
  if (holdout?.state === "committed")
    return html`<h2>Commitment</h2>
      ${facts(commitmentFacts(holdout.commitment))}`;
  if (holdout?.state !== "revealed") return null;
  return html`<section class="stamp">
    <h2>Stamp</h2>
    ${holdoutWarning(holdout)}${facts(revealFacts(holdout.stamp))}
    <p class="note">
      This page is not signed. To check the result, run "anchorfold verify" on the stamp's own file.
    </p>
  </section>`;
}
