import { frameOf } from "../market/frame.ts";
import type { Model } from "../plan/model.ts";
import type { Plan } from "../plan/plan.ts";
import { Book } from "./book.ts";
import type { Journal } from "./journal.ts";
import type { Run } from "./metrics.ts";
import { ROW } from "./sums.ts";

/** A plan through the book from `start`, flat, to the last bar. */
export function runPlan(
  { market, execution }: Pick<Model, "market" | "execution">,
  plan: Plan,
  start: number,
  journal?: Journal,
): Run {
  const frame = frameOf(market);
  const book = new Book(frame, execution, { keepReturns: true, journal });
  book.run(plan, [start, frame.bars], new Float64Array(ROW));
  return { returns: book.returns, openings: book.openings };
}
