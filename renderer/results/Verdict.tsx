import { Check as Tick, TriangleAlert, X } from "lucide-react";
import { type Check, type VerdictBlock, OUTCOME_TONES } from "#engine/view/blocks";
import { toned } from "./tones.ts";
import "./Verdict.css";

/** A pass or a failure, by shape and word as well as colour. A `mild` failure is only a caution. */
export function PassMark({ passed, mild }: { passed: boolean; mild?: boolean }) {
  if (passed) return <Tick className="pass-mark" style={toned("good")} role="img" aria-label="Passes" />;
  if (!mild) return <X className="pass-mark" style={toned("bad")} role="img" aria-label="Fails" />;
  return <TriangleAlert className="pass-mark" style={toned("warning")} role="img" aria-label="Caution" />;
}

function Checks({ title, checks }: { title: string; checks: Check[] }) {
  if (checks.length === 0) return null;
  return (
    <div>
      <h3 className="block-title">{title}</h3>
      <ul className="checks">
        {checks.map(({ label, passed, decides, figure, threshold, meaning }) => (
          <li key={label}>
            <PassMark passed={passed} mild={!decides} />
            <span>{label}</span>
            <span className="check-figure">
              <strong>{figure}</strong> <span className="muted">({threshold})</span>
            </span>
            <small className="muted">{meaning}</small>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Verdict({ block: { outcome, sentence, checks } }: { block: VerdictBlock }) {
  return (
    <div className="verdict">
      <p className="verdict-head" style={toned(OUTCOME_TONES[outcome])}>
        <strong>{outcome}</strong>
        {sentence}
      </p>
      <Checks title="Checks that decide it" checks={checks.filter((check) => check.decides)} />
      <Checks title="Checks that qualify it" checks={checks.filter((check) => !check.decides)} />
    </div>
  );
}
