import type { z } from "zod";
import type { Arrival, Finished, NodePort, NodeType, RunContext } from "#engine/graph/node-type";
import type { Model, Outside } from "#engine/plan/model";
import type { Done, Services } from "./contract.ts";
import type { NodeDescription, PortType } from "./description.ts";
import type { Searched, Walk } from "./outputs.ts";

export interface PortValues {
  market: Outside;
  model: Model;
  search: Searched;
  "walk-forward": Walk;
  diagnostic: null;
}

export interface Port extends Omit<NodePort, "name" | "accepts"> {
  accepts: readonly PortType[];
}

/** Tagged with its type, so that a port that takes several can tell them apart. */
export type Typed<Type extends PortType> = { [One in Type]: Arrival<PortValues[One]> & { type: One } }[Type];

export type Inputs<Ports extends Record<string, Port>> = {
  [Name in keyof Ports]: Typed<Ports[Name]["accepts"][number]>[];
};

export type Context<Settings, Wired = unknown, Output = never> = RunContext<
  Settings,
  Wired,
  Output,
  Services
>;

export interface Definition<
  Schema extends z.ZodType,
  Ports extends Record<string, Port>,
  Output extends PortType,
> extends Pick<NodeDescription, "type" | "title" | "summary" | "group" | "presets"> {
  version: number;
  inputs: Ports;
  output?: Output;
  settings: Schema;
  salt?: (id: string, services: Services) => unknown;
  /** A model node's model, made without running anything. A replay builds on it. */
  build?(id: string, settings: z.output<Schema>, inputs: Inputs<Ports>): Model;
  run(
    context: Context<z.output<Schema>, Inputs<Ports>, PortValues[Output]>,
  ): Promise<Done & Finished<PortValues[Output]>>;
}

export type Node = NodeType<Services, Done> &
  Omit<NodeDescription, "schema" | "inputs"> & {
    build?(id: string, settings: unknown, inputs: Record<string, Arrival[]>): Model;
  };

export function defineNode<
  Schema extends z.ZodType,
  const Ports extends Record<string, Port>,
  Output extends PortType = never,
>(definition: Definition<Schema, Ports, Output>): Node {
  const inputs = Object.entries(definition.inputs).map(([name, port]) => ({ name, ...port }));
  // The evaluator checks settings and wires against this same definition before it calls the node.
  return { ...definition, inputs } as Node;
}
