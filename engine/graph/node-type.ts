import type { z } from "zod";
import type { InputPort, Sockets } from "./wiring.ts";

export interface NodePort extends InputPort {
  /** Start on what the upstream node hands on early, and never see what it goes on to find. */
  early?: boolean;
}

/** A value as it reaches a port. */
export interface Arrival<Value = unknown> {
  from: string;
  type: string;
  value: Value;
}

export interface Finished<Output = unknown> {
  output?: Output;
  /** About how much memory the result holds, for the cache. */
  bytes?: number;
}

export interface RunContext<Settings, Inputs, Output, Services> {
  id: string;
  settings: Settings;
  inputs: Inputs;
  services: Services;
  signal: AbortSignal;
  progress: (fraction: number) => void;
  /** Lets nodes with an early port start while this one works on. */
  handOn: (value: Output) => void;
  /** Declares the size of the job ahead. Past the evaluation's allowance the node stops here, and waits for Run. */
  admit: (work: number, description: string) => void;
}

/** All that the evaluator knows of a node type. */
export interface NodeType<Services, Done> extends Sockets {
  type: string;
  /** Raise it when the same settings and inputs come to give another result. */
  version: number;
  inputs: readonly NodePort[];
  settings: z.ZodType;
  /** What the result rests on besides its settings and inputs. */
  salt?(id: string, services: Services): unknown;
  run(context: RunContext<unknown, Record<string, Arrival[]>, unknown, Services>): Promise<Done & Finished>;
}
