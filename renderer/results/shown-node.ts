import type { AppState } from "../state/store.ts";

/**
 * The selected node. With none, the one that says most: a revealed holdout, else the first with folds,
 * else the first that failed, else the last with results.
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
    ids.find((id) => reports[id]?.error && reports[id].error.code !== "unwired") ??
    ids.findLast((id) => reports[id]?.sections?.length && !reports[id].forward) ??
    ids.at(0)
  );
}
