import type { Model } from "#engine/plan/model";
import { Problem } from "#engine/problem";
import { byStrength, type Evidence } from "#engine/validation/evidence";

export function evidenceOf(model: Model, isWalked: boolean): Evidence {
  if (isWalked) return "walk-forward";
  if (model.kind === "regime") return "regime-routed";
  return model.kind === "buy-and-hold" ? "buy-and-hold" : "frozen";
}

/** One config meets the holdout, so of all that is wired into a Forward-Test, only the strongest is tested. */
export function strongestOf<Wired extends { from: string; evidence: Evidence }>(wired: Wired[]): Wired {
  const [first, second] = wired.toSorted((a, b) => byStrength(a.evidence, b.evidence));
  if (second?.evidence !== first.evidence) return first;
  throw new Problem(
    "bad-wire",
    `"${first.from}" and "${second.from}" are equally strong evidence, but one config meets the holdout. Remove one of the two wires.`,
  );
}
