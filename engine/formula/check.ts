import type { Vocabulary } from "./expression.ts";
import { FormulaProblem, type Hints } from "./formula-problem.ts";
import { createResolver } from "./resolve.ts";
import type { Place } from "./syntax.ts";

export { FUNCTIONS } from "./functions.ts";

export type FormulaFault = Place & Hints & { message: string };

const MOST_FAULTS = 20;

/** What an editor underlines: each unknown name once, and the first fault of any other kind. */
export function checkFormula(text: string, vocabulary: Vocabulary): FormulaFault[] {
  const faults: FormulaFault[] = [];
  const params = [...vocabulary.params];
  while (faults.length < MOST_FAULTS && text.trim() !== "") {
    try {
      createResolver({ ...vocabulary, params })(text);
      break;
    } catch (error) {
      if (!(error instanceof FormulaProblem)) throw error;
      const { place, message, suggestion, unknownName } = error;
      // Taking a misspelt series for a parameter can raise a fault around it that the user never made.
      const follows = faults.some((fault) => fault.from >= place.from && fault.to <= place.to);
      if (!follows || unknownName) faults.push({ ...place, message, suggestion, unknownName });
      if (unknownName === undefined) break;
      params.push(unknownName);
    }
  }
  return faults;
}
