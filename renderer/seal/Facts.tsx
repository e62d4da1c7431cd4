import { Fragment, type ReactNode } from "react";
import type { Tone } from "#engine/view/blocks";
import type { HoldoutStatus } from "#nodes/holdout";
import { toned } from "../results/tones.ts";
import { STATUSES, statusText } from "./wording.ts";
import "./seal.css";

/** Labels with their values. Those with no value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([label, value]) =>
          !!value && (
            <Fragment key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

export function Chip({ tone, children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="seal-chip" style={toned(tone)}>
      {children}
    </span>
  );
}

export function StatusChip({ status, look }: { status: HoldoutStatus; look: number }) {
  return <Chip tone={STATUSES[status].tone}>Holdout {statusText(status, look)}</Chip>;
}
