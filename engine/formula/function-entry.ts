import type { Kernel } from "./expression.ts";

export interface Argument {
  name: string;
  default?: number;
  /** A count of bars. It must be steady, and a kernel gets it among its `numbers`. */
  period: boolean;
}

export interface Definition {
  /** Set on indicators, which charts draw: whether it keeps its input's scale, as an average does. */
  overlay?: boolean;
  kernel?: Kernel;
  /** Formulas for further series that the kernel gets after its arguments. */
  reads?: string[];
  /** The function as a formula of its arguments. With no kernel either, the resolver builds it itself. */
  expansion?: string;
  /** Its kernel reads one bar at a time, so steady arguments give a steady result. */
  pointwise?: boolean;
  /** It takes any number of further arguments, two at a time. */
  variadic?: boolean;
}

export interface FormulaFunction extends Definition {
  name: string;
  /** Such as `rsi(x, n = 14)`. */
  signature: string;
  args: Argument[];
  summary: string;
  group: string;
}

export type Row = [signature: string, summary: string, definition: Definition];

const PERIODS = ["n", "fast", "slow", "signal", "atrBars"];

export function toEntry(group: string, [signature, summary, definition]: Row): FormulaFunction {
  const [name, ...listed] = signature.match(/\w+( = [\d.]+)?/g)!;
  const args = listed.map((text) => {
    const [name, usual] = text.split(" = ");
    return { name, default: usual === undefined ? undefined : Number(usual), period: PERIODS.includes(name) };
  });
  return { name, signature, args, summary, group, ...definition };
}
