// The one API between the renderer and the host. Times are milliseconds of UTC unless they are strings.
import type { Circuit } from "#engine/graph/circuit";
import type { FileLayout, ReadingSettings } from "#engine/market/reading";
import type { Span } from "#engine/market/time";
import type { Fault, Finding } from "#engine/problem";
import type { Evidence } from "#engine/validation/evidence";
import type { Figure, FoldSpans, Headline, SectionView } from "#engine/view/blocks";
import type { NodeDescription } from "#nodes/description";
import type { Commitment, Draft, HoldoutOutlook, HoldoutState, HoldoutStatus, Stamp } from "#nodes/holdout";

export interface Template {
  id: string;
  title: string;
  summary: string;
  circuit: Circuit;
}

export interface SampleInfo {
  id: string;
  title: string;
  madeUp: boolean;
  credit: string;
}

export interface Welcome {
  version: string;
  workspace: string;
  nodeTypes: NodeDescription[];
  samples: SampleInfo[];
  templates: Template[];
  /** The circuit named on the command line, else the last one open, else a new copy of the first template. */
  circuitId: string;
  preferences: Record<string, unknown>;
}

export interface CircuitSummary {
  id: string;
  name: string;
  savedAt: number;
  nodes: number;
}

export interface PastRun {
  at: number;
  circuit: Circuit;
  /** The headline of its most telling node. */
  figure: Figure | null;
}

export interface NodeReport {
  /** `waiting` is stale: a heavy run that waits for Run, or a cancelled one. */
  status: "queued" | "running" | "ok" | "error" | "blocked" | "waiting";
  progress?: number;
  secondsLeft?: number;
  /** The code is "unwired" for a node that lacks an input. */
  error?: Fault;
  /** Why it is blocked or waiting. */
  reason?: string;
  /** Changes whenever the node's sections would. */
  revision?: string;
  headline?: Headline;
  /** The ledger's count for the circuit's markets as this node finished. Only while the run goes on. */
  trials?: number;
  findings: Finding[];
  sections?: { id: string; title: string }[];
  folds?: FoldSpans[];
  /** Of a Data node: what formulas downstream can name, and the symbols that its `symbols` can choose from. */
  market?: { symbols: string[]; columns: string[]; offered: string[] };
  /** Of a model node: its parameters, with those of the models wired into it. */
  params?: Record<string, number | string>;
  /** Of a Forward-Test node. */
  forward?: {
    evidence: Evidence;
    status: HoldoutState;
    outlook: HoldoutOutlook;
    draft: Draft;
  };
}

/** What the ledger knows of the dates of a market, or of several taken together. Dates only. */
export interface SealMap {
  first: number;
  last: number;
  barLength: number;
  seen: Span[];
  revealed: Span[];
}

export interface Timeline extends SealMap {
  anchor: number;
  sealedBars: number;
  /** Visible closes, thinned: one symbol's, or an equal-weight index of several. */
  price: { label: string; time: Float64Array; values: Float64Array };
}

/** What moving the anchor forward would spend. */
export interface Spend {
  bars: number;
  /** Never-seen bars that would stay sealed. */
  barsLeft: number;
  /** The furthest anchor that spends nothing. */
  safeAnchor: number;
}

export interface Evaluation {
  /** Null until some Data node has a market. */
  timeline: Timeline | null;
  evidence: Evidence;
  /** Null where the run was cancelled before its markets were known. */
  trials: number | null;
  nodes: Record<string, NodeReport>;
}

export type EvaluationReply =
  | ({ outcome: "done" } & Evaluation)
  /** A later call took its place. */
  | { outcome: "superseded" }
  /** Nothing was run. Ask, then call again with `unseal`. */
  | { outcome: "needs-consent"; spend: Spend };

export interface EvaluationRequest {
  circuitId: string;
  circuit: Circuit;
  /** Run heavy nodes too. */
  heavy?: boolean;
  /** Consent to an anchor that spends never-seen dates. */
  unseal?: boolean;
}

export interface SectionQuery {
  chosen?: Record<string, string>;
  /** The zoom of time charts, and about how many points each may have. */
  span?: Span;
  points?: number;
  /** By table id. */
  tables?: Record<string, { sort?: { column: number; descending: boolean }; offset?: number }>;
}

/** Dates and counts only: it is shown before any anchor is set. */
export interface MarketSummary extends SealMap {
  name: string;
  symbols: { name: string; bars: number; first: number; last: number }[];
  /** Its existing seal, or else the start of its last fifth. */
  anchor: number;
  known: boolean;
}

export interface LibraryMarket extends MarketSummary {
  /** The `market` setting of a Data node. */
  id: string;
  importedAt: number;
  trials: number;
}

export interface ImportPreview {
  /** As much as was worked out, even where reading failed, so that the user can correct it. */
  layouts: FileLayout[];
  error?: Fault;
  market?: MarketSummary;
  findings: Finding[];
  /** Bars past the given anchor. */
  sealedBars?: number;
  /** Set where the given anchor would spend never-seen dates of a known market. No rows come with it. */
  spend?: Spend;
  /** The first few bars as read, oldest first. Only with an anchor, and never from past it. */
  rows?: {
    symbol: string;
    time: number;
    open: number;
    high: number;
    low: number;
    close: number;
    volume: number;
  }[];
}

export interface LedgerEvent {
  at: number;
  kind: "seen" | "tried" | "committed" | "revealed";
  text: string;
  holdout?: HoldoutStatus;
  stamp?: Stamp;
}

export interface LedgerMarket extends SealMap {
  /** Every name that it has gone by. */
  names: string[];
  trials: number;
  looks: number;
  /** Newest first. */
  events: LedgerEvent[];
}

export interface Download {
  name: string;
  type: string;
  bytes: Uint8Array;
}

/** A call that fails rejects with a Problem. */
export interface HostApi {
  welcome(): Welcome;
  setPreference(name: string, value: unknown): void;

  listCircuits(): CircuitSummary[];
  loadCircuit(id: string): Circuit;
  /** With a null id it makes a new one. Durable when it returns. */
  saveCircuit(id: string | null, circuit: Circuit): string;
  deleteCircuit(id: string): void;
  parseCircuit(bytes: Uint8Array): Circuit;
  listRuns(circuitId: string): PastRun[];

  /** Cancels the evaluation before it. Nodes are also reported through `nodeChanged` as they go. */
  evaluate(request: EvaluationRequest): Promise<EvaluationReply>;
  cancel(): void;
  /** From the node's latest finished result. */
  section(nodeId: string, sectionId: string, query: SectionQuery): Promise<SectionView>;

  /** Both act on the circuit last evaluated. Evaluate again to show the new state. */
  commit(nodeId: string): Promise<Commitment>;
  reveal(nodeId: string, acceptSeen: boolean): Promise<Stamp>;
  ledger(): Promise<{ entries: number; head: string; signer: string; markets: LedgerMarket[] }>;

  exportReport(): Promise<Download>;
  exportTable(nodeId: string, sectionId: string, tableId: string): Promise<Download>;

  /** Appends a piece, of at most 8 MB, to a file of a staged import. A null id begins one. Gives its id. */
  stageFile(importId: string | null, name: string, bytes: Uint8Array): Promise<string>;
  /** Downloads candles into a new staged import. */
  stageDownload(request: { symbol: string; interval: string; from?: string }): Promise<string>;
  /** Stops the download under way, whose call then rejects. */
  cancelDownload(): void;
  previewImport(importId: string, reading: ReadingSettings, anchor: string | null): Promise<ImportPreview>;
  /** Keeps it in the library, sealed at the anchor. Gives the settings for a Data node. */
  finishImport(
    importId: string,
    reading: ReadingSettings,
    anchor: string,
  ): Promise<{ settings: Record<string, unknown>; findings: Finding[] }>;
  discardImport(importId: string): Promise<void>;
  listMarkets(): Promise<LibraryMarket[]>;
}

/** What the host tells the renderer unasked. */
export interface HostEvents {
  /** The timeline is known. Neither this nor `nodeChanged` comes for a run that ends at once. */
  evaluationStarted(timeline: Timeline | null): void;
  nodeChanged(nodeId: string, report: NodeReport): void;
  importProgress(fraction: number): void;
  /** A native menu item was chosen. */
  command(id: string): void;
}
