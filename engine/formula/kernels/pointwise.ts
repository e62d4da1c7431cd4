// Each kernel has a loop of its own: one shared loop would call a different closure on every bar.
import type { Kernel } from "../expression.ts";
import type { Arithmetic } from "../syntax.ts";
import { finite, gap } from "./numbers.ts";

export const ARITHMETIC: Record<Arithmetic, Kernel> = {
  "+": (out, [a, b]) => {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] + b[i]);
  },
  "-": (out, [a, b]) => {
    for (let i = 0; i < out.length; i++) out[i] = finite(gap(a[i], b[i]));
  },
  "*": (out, [a, b]) => {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] * b[i]);
  },
  "/": (out, [a, b]) => {
    for (let i = 0; i < out.length; i++) out[i] = finite(a[i] / b[i]);
  },
  // The remainder takes the divisor's sign, as in a spreadsheet.
  "%": (out, [a, b]) => {
    for (let i = 0; i < out.length; i++) {
      const rest = a[i] % b[i];
      out[i] = rest * b[i] < 0 ? rest + b[i] : rest + 0;
    }
  },
  // NaN ** 0 is 1, but an undefined base must stay undefined.
  "^": (out, [a, b]) => {
    for (let i = 0; i < out.length; i++) out[i] = Number.isNaN(a[i]) ? NaN : finite(a[i] ** b[i]);
  },
};

export const negate: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = 0 - x[i];
};

export const abs: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.abs(x[i]);
};

export const sign: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.sign(x[i]);
};

export const sqrt: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.sqrt(x[i]);
};

export const log: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = finite(Math.log(x[i]));
};

export const exp: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = finite(Math.exp(x[i]));
};

export const round: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.round(x[i]);
};

export const floor: Kernel = (out, [x]) => {
  for (let i = 0; i < out.length; i++) {
    // 0.29 * 100 falls a hair short of 29.
    const nearest = Math.round(x[i]);
    out[i] = gap(x[i], nearest) === 0 ? nearest : Math.floor(x[i]);
  }
};

export const min: Kernel = (out, [a, b]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.min(a[i], b[i]);
};

export const max: Kernel = (out, [a, b]) => {
  for (let i = 0; i < out.length; i++) out[i] = Math.max(a[i], b[i]);
};

export const percentOf: Kernel = (out, [part, whole]) => {
  for (let i = 0; i < out.length; i++)
    out[i] = whole[i] === 0 && !Number.isNaN(part[i]) ? 0 : finite(100 * (part[i] / whole[i]));
};

function firstDefined(x: Float64Array): number {
  let i = 0;
  while (i < x.length && Number.isNaN(x[i])) i++;
  return i;
}

/** Waits for both branches, so that the bar on which a rule is warm does not hang on the branch taken. */
export const choose: Kernel = (out, [condition, a, b]) => {
  const warm = Math.max(firstDefined(a), firstDefined(b));
  for (let i = 0; i < out.length; i++) {
    if (i < warm || Number.isNaN(condition[i])) out[i] = NaN;
    else out[i] = condition[i] === 0 ? b[i] : a[i];
  }
};
