import { headOf } from "../market/derive.ts";
import { calendarOf } from "../market/frame.ts";
import { countBefore } from "../market/time.ts";
import { compile } from "../plan/compile.ts";
import { mapMarkets, type Model } from "../plan/model.ts";
import { Problem } from "../problem.ts";
import { formatParams, plural } from "../view/format.ts";
import { type Candidates, paramsAt, searchedNames } from "./candidates.ts";

const FIRST_TRY = 512;

/** The first bar at which every candidate is warm. No formula reads ahead, so the first bars alone can tell. */
export function warmBar({ model, candidates }: { model: Model; candidates: Candidates }): number {
  const time = calendarOf(model.market);
  const params = { ...candidates.space.fixed };
  let latest = -Infinity;
  let candidate = 0;
  for (let bars = FIRST_TRY; ; bars *= 4) {
    const isWhole = 2 * bars >= time.length;
    const end = time[isWhole ? time.length - 1 : bars];
    const head = isWhole ? model : mapMarkets(model, (market) => headOf(market, end));
    const planner = compile(head, searchedNames(candidates.space));
    for (; candidate < candidates.count; candidate++) {
      const ready = planner.readyAt(paramsAt(candidates, candidate, params));
      if (ready >= end) break;
      latest = Math.max(latest, ready);
    }
    if (candidate === candidates.count) return countBefore(time, latest) + 1;
    if (!isWhole) continue;
    const subject = Object.keys(params).length > 0 ? `With ${formatParams(params)}, the model` : "The model";
    const lack = model.kind === "factor" ? "never has enough scored symbols to hold" : "is never warm";
    const more = model.kind === "factor" ? 'lower "top" and "bottom", ' : "";
    throw new Problem(
      "too-few-bars",
      `${subject} ${lack} in the ${plural(time.length, "bar")} before the anchor. Shorten its look-back, ${more}use more history, or move the anchor later.`,
    );
  }
}
