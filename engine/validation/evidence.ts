/** The kinds of evidence, strongest first. */
export const EVIDENCE = {
  "walk-forward":
    "The parameters were chosen fold by fold, and each choice was tested on later bars that it had not seen.",
  "regime-routed":
    "Fixed conditions route the capital among models. Neither they nor the models were walked forward.",
  frozen:
    "One set of parameters, typed in or fitted once on all visible bars, with no test before the holdout.",
  "buy-and-hold": "Fixed weights with no timing. It shows what the market did, not that a rule has an edge.",
  unvalidated:
    "No working config is wired into a Forward-Test node, so no figure here will meet the holdout.",
} as const;

export type Evidence = keyof typeof EVIDENCE;

const LADDER = Object.keys(EVIDENCE);

/** Sorts the strongest evidence first. */
export const byStrength = (a: Evidence, b: Evidence): number => LADDER.indexOf(a) - LADDER.indexOf(b);
