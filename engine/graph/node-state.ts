import type { Fault } from "../problem.ts";

export type NodeState<Done> =
  | { status: "queued" }
  | { status: "running"; progress: number }
  | { status: "ok"; key: string; done: Done }
  /** `error.code` is "unwired" where an input is missing. */
  | { status: "error"; error: Fault }
  /** Something upstream failed. */
  | { status: "blocked"; reason: string }
  /** It, or something upstream, is too heavy to follow each edit, or was cancelled. */
  | { status: "waiting"; reason: string };
