import type { Outcome } from "../run/runner.ts";
import type { Holding, Stage } from "../run/stage.ts";
import type { NodeReport } from "./types.ts";

const BAR_COLUMNS = ["open", "high", "low", "close", "volume"] as const;

function namesIn({ delivery, offered }: Holding): NodeReport["market"] {
  const { series } = delivery.market;
  const columns = series.flatMap((one) => [...BAR_COLUMNS.filter((name) => one[name]), ...one.extras.keys()]);
  return { symbols: series.map(({ name }) => name), columns: [...new Set(columns)], offered };
}

/** `ledgerState` stands for all that sections read from the ledger. */
export function nodeReport(id: string, outcome: Outcome, stage: Stage, ledgerState: string): NodeReport {
  const holding = stage.holdings.get(id);
  const market = holding && namesIn(holding);
  if (outcome.status !== "ok") return { ...outcome, findings: [], market };
  const { headline, findings, sections, folds, params } = outcome.presentation;
  const { forward } = outcome;
  const sealed = [...stage.holdings.values()].map(({ delivery }) => delivery.sealedBars);
  return {
    status: "ok",
    revision: [outcome.key, ledgerState, forward?.holdout.status.state, ...sealed].join(),
    headline,
    findings,
    sections: sections.map((section) => ({ id: section.id, title: section.title })),
    folds,
    market,
    params,
    forward: forward && {
      evidence: forward.proposal.draft.evidence,
      status: forward.holdout.status,
      outlook: forward.holdout.outlook,
      draft: forward.proposal.draft,
    },
  };
}
