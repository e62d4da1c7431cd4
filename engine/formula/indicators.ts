import type { Expression } from "./expression.ts";
import { findFunction } from "./functions.ts";
import { operandsOf } from "./interner.ts";
import { PRICES } from "./names.ts";

/** Whether its values are on the scale of the price. An average of the close is; one of the volume is not. */
function isPrice(expression: Expression): boolean {
  if (expression.kind === "column") return PRICES.includes(expression.name);
  if (expression.kind !== "kernel") return false;
  const { name, series } = expression;
  if (["+", "min", "max", "if"].includes(name)) return series.some(isPrice);
  if (name === "*") return isPrice(series[0]) !== isPrice(series[1]);
  if (name === "-" || name === "/") return isPrice(series[0]) && !isPrice(series[1]);
  return findFunction(name)?.overlay === true && isPrice(series[0]);
}

/** The outermost indicator calls, each once. The `text` of each reads as a chart's label. */
export function indicatorsOf(formula: Expression): { expression: Expression; overlay: boolean }[] {
  const found = new Set<Expression>();
  const visit = (expression: Expression): void => {
    const drawn = expression.kind === "kernel" && findFunction(expression.name)?.overlay !== undefined;
    if (drawn || expression.kind === "of") found.add(expression);
    else operandsOf(expression).forEach(visit);
  };
  visit(formula);
  return [...found].map((expression) => ({ expression, overlay: isPrice(expression) }));
}
