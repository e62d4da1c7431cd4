// What a node asks of the host, and what it gives back.
import type { Params } from "#engine/formula/syntax";
import type { Market } from "#engine/market/series";
import type { Config, Model } from "#engine/plan/model";
import type { Finding } from "#engine/problem";
import type { Space } from "#engine/search/space";
import type { Compute } from "#engine/tasks";
import type { Evidence } from "#engine/validation/evidence";
import type { ForwardRecord } from "#engine/validation/forward";
import type { FoldSpans, Headline, Section } from "#engine/view/blocks";
import type { Criteria, HoldoutOutlook, HoldoutState } from "./holdout.ts";

/** A Data node's market, cut at the anchor. */
export interface Delivery {
  market: Market;
  sealedBars: number;
  /** About the file or the visible bars, never the holdout. */
  findings: Finding[];
}

export interface Services {
  /** Throws the Problem that kept the node's data from being read. */
  deliver(nodeId: string): Delivery;
  compute: Compute;
  /** SHA-256 in hex. */
  digest(text: string): string;
}

/** What a node has scored. The ledger must hold it before any figure of the node is shown. */
export interface Trial {
  /** The markets traded. Each is one that `deliver` gave, or holds only series of those. */
  market: Market;
  /** The same text for the same rules and costs, whatever the parameters, the anchor or the nodes' names. */
  model: string;
  /** For people reading the ledger. */
  label: string;
  /** The sets of parameters scored. */
  space: Space;
  /** Validation set-ups run on that search. Each distinct one after the first counts as one trial more. */
  setUps: string[];
}

/** What a Forward-Test node would commit to. */
export interface Frozen extends Config {
  evidence: Evidence;
  hypothesis: string;
  criteria: Criteria;
  raisedFoldCap: number | null;
}

/** The frozen config, run on over bars newer than its stamp. */
export interface PaperTrading {
  /** From the first bar after the stamped ones. */
  record: ForwardRecord;
  /** Stamped bars that the newer file gives otherwise. The stamped ones are kept. */
  revisedBars: number;
}

export interface Holdout {
  status: HoldoutState;
  outlook: HoldoutOutlook;
  /** Only once revealed. */
  opened?: () => Promise<{ record: ForwardRecord; paper?: PaperTrading; findings: Finding[] }>;
}

/** What the ledger says now. It can change while a node's cached result does not. */
export interface LedgerFacts {
  trials(model: Model): number;
  /** For the Forward-Test node that is being presented. */
  holdout(): Holdout;
}

export interface Presentation {
  /** The node's part of the JSON report. */
  result: object;
  headline: Headline;
  findings: Finding[];
  /** The first is the summary, which the terminal prints. */
  sections: Section[];
  /** For the timeline. */
  folds?: FoldSpans[];
  /** Of a model: what an Optimizer can search. */
  params?: Params;
}

export interface Done {
  trials?: Trial[];
  /** Only from a Forward-Test node. */
  frozen?: Frozen;
  /** Cheap, and asked again whenever the ledger may have changed. */
  present(facts: LedgerFacts): Presentation;
}
