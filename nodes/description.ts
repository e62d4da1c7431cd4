import type { Sockets } from "#engine/graph/wiring";

export type PortType = "market" | "model" | "search" | "walk-forward" | "diagnostic";

export type NodeGroup = "Data" | "Models" | "Validation" | "Stress tests";

/** The editor that a setting needs, where its type alone does not say. */
export type Widget =
  /** A formula. Where the schema also allows a number, text that is a plain number is stored as one. */
  | "formula"
  /** A condition on the parameters alone, such as `fast < slow`. */
  | "constraint"
  /** Names with their formulas, in order. */
  | "lines"
  /** Names with a number or a text each. */
  | "params"
  /** For each parameter of the model upstream, a list or from, to and step. */
  | "ranges"
  /** The most candidates that a search of those ranges takes. */
  | "budget"
  /** A list of symbols of the market upstream, or of the node's own. */
  | "symbols"
  /** One symbol that its formulas can read. */
  | "symbol"
  /** A number for each symbol of the market upstream. */
  | "symbol-weights"
  /** A number for each node wired in. */
  | "input-weights"
  /** A list of `{ when: formula, model: the id of a node wired in or "cash", name? }`. */
  | "routes"
  /** The id of a node wired in, or "cash". */
  | "input"
  | "date"
  /** A sentence or more. */
  | "prose"
  /** A fraction, shown as a percentage. */
  | "percent"
  /** `file`, `sample` and `market` of a Data node: one picker for the three. */
  | "source"
  /** Set in the import dialog. */
  | "reading";

/** The part of JSON Schema that settings use. */
export interface SettingSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxItems?: number;
  anyOf?: SettingSchema[];
  items?: SettingSchema;
  properties?: Record<string, SettingSchema>;
  widget?: Widget;
  /** A heading to gather settings under. Those with none come first. */
  group?: string;
  placeholder?: string;
  /** Another setting which, when given, leaves this one without effect. */
  unless?: string;
}

/** A node type as the renderer and the reference page know it. */
export interface NodeDescription extends Sockets {
  type: string;
  summary: string;
  group: NodeGroup;
  output?: PortType;
  schema: SettingSchema;
  /** Ready settings. A new node starts with the first. `ranges` suit an Optimizer wired after it. */
  presets?: { name: string; settings: Record<string, unknown>; ranges?: Record<string, unknown> }[];
}
