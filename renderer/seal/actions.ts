import { notify, openDialog, select } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { forwardNode } from "./forward-node.ts";

function start(kind: "commit" | "reveal"): void {
  const app = useApp.getState();
  const node = forwardNode(app);
  if (node === undefined) return notify("First wire a model into a Forward-Test node, and let it run.");
  const state = app.reports[node].forward?.status.state;
  if (state === "revealed") {
    select([node]);
    notify("This holdout is already revealed. Its stamp is in the results.");
  } else if (kind === "commit" && state === "committed") {
    notify("This circuit is already committed. The next step is Reveal.");
  } else if (kind === "reveal" && state === "sealed") {
    notify("Commit first: a reveal needs a commitment that still matches the circuit.");
  } else openDialog({ kind, node });
}

export const startCommit = (): void => start("commit");
export const startReveal = (): void => start("reveal");
