import { Play, Square } from "lucide-react";
import { plural } from "#engine/view/format";
import { progressText } from "../canvas/status.ts";
import { runCommand } from "../commands/handlers.ts";
import { useApp } from "../state/store.ts";
import { useLasting } from "../ui/useLasting.ts";

/** Light runs follow each edit, so there is something to press only for a heavy or a long one. */
export function RunControl() {
  const evaluating = useApp((state) => state.evaluating);
  const reports = Object.values(useApp((state) => state.reports));
  const running = reports.find(({ status }) => status === "running");
  const waiting = reports.filter(({ status }) => status === "waiting").length;
  const lasting = useLasting(evaluating);
  if (evaluating && !lasting) return <div key="running" className="run-control running" />;
  if (evaluating) {
    return (
      <div key="running" className="run-control running">
        <progress aria-label="Progress of the run" value={running?.progress} />
        <span className="muted">{running ? progressText(running) : "Running"}</span>
        <button onClick={() => runCommand("cancel")}>
          <Square />
          Cancel
        </button>
      </div>
    );
  }
  if (waiting === 0) return null;
  return (
    <div className="run-control">
      <span className="muted">{plural(waiting, "stale node")}</span>
      <button className="primary" onClick={() => runCommand("run")}>
        <Play />
        Run
      </button>
    </div>
  );
}
