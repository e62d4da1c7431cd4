import { Problem } from "../problem.ts";
import type { Place } from "./syntax.ts";

export interface Hints {
  /** Text that would mend the fault if it stood at its place. */
  suggestion?: string;
  /** A name that nothing defines, so it could become a parameter. */
  unknownName?: string;
}

/** A fault at a known place in a formula's text. */
export class FormulaProblem extends Problem {
  readonly place: Place;
  readonly suggestion?: string;
  readonly unknownName?: string;

  constructor(message: string, { from, to }: Place, hints: Hints = {}) {
    super("formula", message);
    this.place = { from, to };
    this.suggestion = hints.suggestion;
    this.unknownName = hints.unknownName;
  }
}
