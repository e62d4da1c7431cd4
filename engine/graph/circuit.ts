import { z } from "zod";

export const CIRCUIT_FORMAT = 1;
export const MOST_NODES = 500;

const position = z.strictObject({ x: z.number(), y: z.number() });

export const circuitSchema = z.strictObject({
  format: z.literal(CIRCUIT_FORMAT).default(CIRCUIT_FORMAT),
  name: z.string().max(500).default("Untitled"),
  description: z.string().optional(),
  anchor: z.string().optional(),
  nodes: z
    .array(
      z.strictObject({
        id: z.string().min(1).max(200),
        type: z.string(),
        settings: z.record(z.string(), z.unknown()).default({}),
        position: position.optional(),
      }),
    )
    .max(MOST_NODES),
  edges: z
    .array(z.strictObject({ from: z.string(), to: z.string(), port: z.string().optional() }))
    .max(10 * MOST_NODES)
    .default([]),
  notes: z.array(z.strictObject({ id: z.string(), text: z.string(), position })).optional(),
});

export type Circuit = z.infer<typeof circuitSchema>;
export type CircuitNode = Circuit["nodes"][number];
/** `port` names the input of `to`. Left out, it is the first free one that fits. A node has one output. */
export type Edge = Circuit["edges"][number];
