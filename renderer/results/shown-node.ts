import type { AppState } from "../state/store.ts";

/**
 * The selected node. With none, the one that says most: a revealed holdout, else the first with folds,
 * else the last with results, else the first that failed.
 */
export function shownNode({
  circuit,
  selected,
  reports,
}: Pick<AppState, "circuit" | "selected" | "reports">) {
  const ids = circuit.nodes.map((node) => node.id);
  return (
    selected.find((id) => ids.includes(id)) ??
    ids.find((id) => reports[id]?.forward?.status.state === "revealed") ??
    ids.find((id) => reports[id]?.folds?.length) ??
    ids.findLast((id) => reports[id]?.sections?.length && !reports[id].forward) ??
    ids.find((id) => reports[id]?.status === "error") ??
    ids.at(0)
  );
}
