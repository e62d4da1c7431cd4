import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "#engine/problem";
import type { Tone } from "#engine/view/blocks";
import { toned } from "./tones.ts";
import "./Callout.css";

const ICONS: Partial<Record<Tone, typeof Info>> = {
  good: CircleCheck,
  warning: TriangleAlert,
  bad: CircleAlert,
};

export function Callout({
  tone,
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}) {
  const Icon = (tone && ICONS[tone]) ?? Info;
  return (
    <div className="callout" style={toned(tone)} role={tone === "bad" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div className="callout-text">{children}</div>
      {action}
    </div>
  );
}

export function FindingCallout({ finding, action }: { finding: Finding; action?: ReactNode }) {
  return (
    <Callout tone={finding.level === "warning" ? "warning" : undefined} action={action}>
      {finding.message}
    </Callout>
  );
}
