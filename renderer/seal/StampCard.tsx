import { BadgeCheck, BadgeX, Download } from "lucide-react";
import { criterionText, criterionValue } from "#engine/view/criteria";
import { format, formatParams, plural } from "#engine/view/format";
import type { Stamp } from "#nodes/holdout";
import { toned } from "../results/tones.ts";
import { PassMark } from "../results/Verdict.tsx";
import { saveFile } from "../ui/saveFile.ts";
import { Chip, Facts, StatusChip } from "./Facts.tsx";
import { dateText, momentText, shortHash, STATUSES } from "./wording.ts";
import "./StampCard.css";

function save(stamp: Stamp): void {
  const bytes = new TextEncoder().encode(`${JSON.stringify(stamp, null, 2)}\n`);
  saveFile({ name: `${shortHash(stamp.commitment)}.stamp.json`, type: "application/json", bytes });
}

export function StampCard({ stamp }: { stamp: Stamp }) {
  const { passed, holdout, look, trials, trialsAtReveal, neverSeen, metrics } = stamp;
  const Badge = passed ? BadgeCheck : BadgeX;
  return (
    <article className="stamp" aria-label="Stamp" style={toned(passed ? "good" : "bad")}>
      <div className="stamp-head">
        <Badge aria-hidden />
        <h3>{passed ? "Passed" : "Failed"}</h3>
        <Chip tone="benchmark">{stamp.evidence}</Chip>
        <StatusChip status={holdout} look={look} />
        {stamp.raisedFoldCap !== null && <Chip tone="warning">Fold cap raised to {stamp.raisedFoldCap}</Chip>}
        <button className="small" onClick={() => save(stamp)}>
          <Download /> Save as JSON
        </button>
      </div>
      <div className="stamp-result">
        <blockquote>
          {stamp.hypothesis || <span className="muted">No hypothesis was stated.</span>}
        </blockquote>
        <ul className="checks">
          {stamp.checks.map((check) => (
            <li key={check.criterion}>
              <PassMark passed={check.passed} />
              <span>{criterionText(check.criterion, check.limit)}</span>
              <strong>{criterionValue(check.criterion, check.value)}</strong>
            </li>
          ))}
        </ul>
        {holdout !== "clean" && <p className="block-note">{STATUSES[holdout].meaning}</p>}
      </div>
      <Facts
        facts={{
          Frozen: formatParams(stamp.params),
          Holdout: `${plural(metrics.bars, "bar")} from ${dateText(stamp.anchor)}, look ${look}`,
          "Never seen":
            neverSeen &&
            `From ${dateText(neverSeen.first)}: Sharpe ${format(neverSeen.metrics.sharpe, "ratio")}, return ${format(neverSeen.metrics.totalReturn, "change")}`,
          Trials:
            format(trials, "count") +
            (trialsAtReveal > trials
              ? ` at the commitment, ${format(trialsAtReveal, "count")} at the reveal`
              : ""),
          Committed: momentText(stamp.committedAt),
          Revealed: momentText(stamp.revealedAt),
          Commitment: <code title={stamp.commitment}>{shortHash(stamp.commitment)}</code>,
          Signer: <code>{stamp.signer}</code>,
        }}
      />
    </article>
  );
}
