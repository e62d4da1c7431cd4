import type { Params } from "../formula/syntax.ts";
import type { Plan } from "./plan.ts";

/** A model made ready to give a plan for any parameters. */
export interface Planner {
  /** The plan is good until the next call. */
  plan(params: Params): Plan;
  /** The open time of the first bar at whose close every condition is defined, or Infinity. */
  readyAt(params: Params): number;
}
