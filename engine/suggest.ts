import { distance } from "fastest-levenshtein";

/** The known name nearest to a misspelt one, if any is within `edits` of it. */
export function nearestName(typed: string, known: Iterable<string>, edits = Infinity): string | undefined {
  let nearest: string | undefined;
  let least = edits + 1;
  for (const name of known) {
    const apart = distance(typed.toLowerCase(), name.toLowerCase());
    if (apart < least) [nearest, least] = [name, apart];
  }
  return nearest;
}

/** A sentence to append to an error, with its leading space, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>, edits = Infinity): string {
  const nearest = nearestName(typed, known, edits);
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
