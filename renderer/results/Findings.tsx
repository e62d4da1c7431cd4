import { useState } from "react";
import type { Finding } from "#engine/problem";
import { plural } from "#engine/view/format";
import { updateSettings } from "../state/actions.ts";
import { FindingCallout } from "./Callout.tsx";

/** The gravest finding, with the others one click away, so that they never push the charts out of view. */
export function Findings({ findings }: { findings: Finding[] }) {
  const [open, setOpen] = useState(false);
  if (findings.length === 0) return null;
  const ordered = findings.toSorted((a, b) => Number(b.level === "warning") - Number(a.level === "warning"));
  const more = findings.length > 1 && (
    <button className="quiet small" aria-expanded={open} onClick={() => setOpen(!open)}>
      {open ? "Show fewer" : plural(findings.length - 1, "more finding")}
    </button>
  );
  const fixButton = ({ fix }: Finding) =>
    fix && (
      <button className="small" onClick={() => updateSettings(fix.node, fix.settings)}>
        {fix.label}
      </button>
    );
  return (
    <div className="findings" role="group" aria-label="Findings">
      {ordered.slice(0, open ? undefined : 1).map((finding, index) => (
        <FindingCallout
          key={index}
          finding={finding}
          action={
            <>
              {fixButton(finding)}
              {index === 0 && more}
            </>
          }
        />
      ))}
    </div>
  );
}
