import { findFunction, type FormulaFunction } from "#engine/formula/functions";

/** The innermost known call that is still open at `offset`, and which of its arguments stands there. */
export function callAt(
  text: string,
  offset: number,
): { entry: FormulaFunction; argument: number } | undefined {
  const open: { entry?: FormulaFunction; argument: number }[] = [];
  for (const [piece, name] of text.slice(0, offset).matchAll(/"[^"]*"?|\b(\w+)\s*\(|[(),]/g)) {
    if (piece === ")") open.pop();
    else if (piece === "," && open.length > 0) open[open.length - 1].argument++;
    else if (piece[0] !== '"' && piece.endsWith("("))
      open.push({ entry: findFunction(name ?? ""), argument: 0 });
  }
  const { entry, argument = 0 } = open.findLast((call) => call.entry) ?? {};
  return entry && { entry, argument };
}
