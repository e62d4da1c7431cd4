import { create } from "zustand";
import type { Circuit } from "#engine/graph/circuit";
import type { Evidence } from "#engine/validation/evidence";
import type { NodeReport, Spend, Timeline, Welcome } from "#host/api/types";

export interface Position {
  x: number;
  y: number;
}

export type OpenDialog =
  | { kind: "commit" | "reveal"; node: string }
  | { kind: "import"; files?: File[]; node?: string; position?: Position }
  | { kind: "library" | "download"; node?: string; position?: Position }
  | { kind: "ledger" | "home" | "history" | "commands" | "shortcuts" }
  /** With `from` or `to`, only what can be wired to that node is offered. */
  | { kind: "add"; position?: Position; from?: string; to?: { node: string; port?: string } }
  | { kind: "connect"; node: string };

export interface Notice {
  id: number;
  message: string;
  tone: "info" | "good" | "warning" | "bad";
}

export interface AppState {
  connection: "opening" | "open" | "lost";
  /** Empty until `circuitId` is set. Nothing is drawn before then. */
  welcome: Welcome;
  circuitId: string;
  circuit: Circuit;
  saved: boolean;
  past: Circuit[];
  future: Circuit[];
  /** Ids of nodes and notes. */
  selected: string[];
  selectedWires: string[];
  resultsMaximised: boolean;
  evaluating: boolean;
  reports: Record<string, NodeReport>;
  timeline: Timeline | null;
  evidence: Evidence;
  /** Null until the ledger has been read for this circuit. */
  trials: number | null;
  /** Set while the circuit's anchor waits for the user's consent. Nothing has been run with it. */
  consent: { spend: Spend; anchor: string } | null;
  dialog: OpenDialog | null;
  notices: Notice[];
}

export const EMPTY_CIRCUIT: Circuit = { format: 1, name: "Untitled", nodes: [], edges: [] };

/** The state that belongs to one circuit, as it is before its first evaluation. */
export const UNEVALUATED = {
  saved: true,
  past: [],
  future: [],
  selected: [],
  selectedWires: [],
  resultsMaximised: false,
  evaluating: false,
  reports: {},
  timeline: null,
  evidence: "unvalidated",
  trials: null,
  consent: null,
  dialog: null,
} satisfies Partial<AppState>;

export const useApp = create<AppState>(() => ({
  ...UNEVALUATED,
  connection: "opening",
  welcome: {
    version: "",
    workspace: "",
    nodeTypes: [],
    samples: [],
    templates: [],
    circuitId: "",
    preferences: {},
  },
  circuitId: "",
  circuit: EMPTY_CIRCUIT,
  notices: [],
}));
