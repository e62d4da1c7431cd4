import { Problem } from "#engine/problem";
import { format, formatTime, plural } from "#engine/view/format";
import type { Spend } from "../api/types.ts";

/** The seal's "no", as against a mistake in the input. */
export class Refusal extends Problem {}

export const refuseSpend = ({ bars, barsLeft, safeAnchor }: Spend, consent: string): Refusal =>
  new Refusal(
    "needs-consent",
    `That anchor would show ${plural(bars, "never-seen bar")} of the holdout for good, and leave ${format(barsLeft, "count")} sealed. Set it to ${formatTime(safeAnchor)} or earlier, or ${consent}.`,
  );
