import { byStrength } from "#engine/validation/evidence";
import type { NodeReport } from "#host/api/types";
import { type AppState, useApp } from "../state/store.ts";

export type Forward = NonNullable<NodeReport["forward"]>;

/** The node that Commit and Reveal act on: the selected one that meets the holdout, else the strongest. */
export function forwardNode({ circuit, reports, selected }: AppState): string | undefined {
  const nodes = circuit.nodes.flatMap(({ id }) => {
    const forward = reports[id]?.forward;
    return forward ? [{ id, evidence: forward.evidence }] : [];
  });
  const picked = nodes.find(({ id }) => selected.includes(id));
  return (picked ?? nodes.sort((a, b) => byStrength(a.evidence, b.evidence)).at(0))?.id;
}

export const useForward = (id: string | undefined): Forward | undefined =>
  useApp((app) => (id === undefined ? undefined : app.reports[id]?.forward));
