// With all the equity in one symbol or none of it, weights do not drift, so a bar's return is the same for
// every candidate. A search asks the book for those returns once, and looks them up from then on.
import type { Frame } from "../market/frame.ts";
import type { Execution } from "../plan/model.ts";
import { Plan, SIGNAL } from "../plan/plan.ts";
import { Book, type Shortcuts } from "./book.ts";
import { ROW, runningSums } from "./sums.ts";

const BARS_AT_ONCE = 1 << 16;

const latest = new WeakMap<Frame, { key: string; shortcuts: Shortcuts }>();

/** Two plans that buy and sell on alternate bars between them buy and sell on every bar. */
function flipsOf(frame: Frame, execution: Execution): Float64Array {
  const book = new Book(frame, execution, { keepReturns: true });
  const flips = new Float64Array(2 * frame.bars);
  const plan = new Plan();
  for (let from = 1; from < frame.bars; from += BARS_AT_ONCE) {
    const to = Math.min(from + BARS_AT_ONCE + 1, frame.bars);
    for (const first of [from, from + 1]) {
      plan.clear();
      for (let bar = first; bar < to; bar++) plan.add(bar, 0, SIGNAL, 1 - ((bar - first) & 1), 0);
      book.run(plan, [from, to], new Float64Array(ROW));
      for (let bar = first; bar < to; bar++) {
        const sells = (bar - first) & 1;
        // After a ruin there is nothing to sell. The book works out in full any bar that is marked as one.
        flips[2 * bar + sells] = sells && book.returns[bar - 1] === -1 ? -1 : book.returns[bar];
      }
    }
  }
  return flips;
}

/** There are none for several symbols. */
export function shortcutsOf(frame: Frame, execution: Execution): Shortcuts | undefined {
  if (frame.symbols > 1) return undefined;
  const key = `${execution.fill} ${execution.cost}`;
  const known = latest.get(frame);
  if (known?.key === key) return known.shortcuts;
  const shortcuts = {
    running: known?.shortcuts.running ?? runningSums(frame.close),
    flips: flipsOf(frame, execution),
  };
  latest.set(frame, { key, shortcuts });
  return shortcuts;
}
