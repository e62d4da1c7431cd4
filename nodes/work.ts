// What nodes' jobs cost, in bar steps of a search: the unit by which a job runs at once, on a worker, or after Run.
import { sizeOf } from "#engine/market/derive";
import type { Model } from "#engine/plan/model";

/** Up to this, a node follows each edit. */
export const LIGHT_WORK = 3e8;

/** A run that keeps every bar shares no indicator and skips nothing. */
export const workOfRuns = (model: Model, runs = 1): number => 25 * runs * sizeOf(model.market);

export const workOfJournal = (model: Model): number => workOfRuns(model, 4);
