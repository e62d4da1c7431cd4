import {
  Ban,
  Check,
  CircleAlert,
  CircleDashed,
  Clock,
  LoaderCircle,
  Lock,
  LockKeyhole,
  type LucideIcon,
  Stamp,
  TriangleAlert,
} from "lucide-react";
import { format, plural } from "#engine/view/format";
import type { NodeReport } from "#host/api/types";

export interface Status {
  word: string;
  Icon: LucideIcon;
  tone: "muted" | "accent" | "good" | "warning" | "bad" | "holdout";
  why?: string;
}

const HOLDOUT: Record<NonNullable<NodeReport["forward"]>["status"]["state"], Status> = {
  sealed: { word: "Sealed", Icon: Lock, tone: "holdout" },
  committed: { word: "Committed", Icon: LockKeyhole, tone: "holdout" },
  revealed: { word: "Revealed", Icon: Stamp, tone: "holdout" },
};

export function progressText({ progress, secondsLeft }: NodeReport): string {
  if (progress === undefined) return "Running";
  const done = format(Math.floor(progress * 100) / 100, "share");
  if (secondsLeft === undefined) return `Running, ${done}`;
  return `${done}, ${secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`} left`;
}

/** It lacks an input, a rule or prices: nothing is wrong with it yet. */
export const isIncomplete = ({ error }: NodeReport): boolean =>
  ["unwired", "no-source"].includes(error?.code ?? "");

function finished({ forward, findings }: NodeReport): Status {
  if (forward) return HOLDOUT[forward.status.state];
  const warnings = findings.filter(({ level }) => level === "warning").length;
  if (warnings > 0)
    return { word: `Done, ${plural(warnings, "warning")}`, Icon: TriangleAlert, tone: "warning" };
  return { word: "Done", Icon: Check, tone: "good" };
}

/** A node's state, in words and an icon. */
export function statusOf(report: NodeReport = { status: "queued", findings: [] }): Status {
  switch (report.status) {
    case "queued":
      return { word: "Queued", Icon: Clock, tone: "muted" };
    case "running":
      return { word: progressText(report), Icon: LoaderCircle, tone: "accent" };
    case "waiting":
      return { word: "Stale", Icon: Clock, tone: "warning", why: report.reason };
    case "blocked":
      return { word: "Blocked", Icon: Ban, tone: "muted", why: report.reason };
    case "error":
      return isIncomplete(report)
        ? { word: "Incomplete", Icon: CircleDashed, tone: "muted", why: report.error?.message }
        : { word: "Failed", Icon: CircleAlert, tone: "bad", why: report.error?.message };
    case "ok":
      return finished(report);
  }
}
