import { z } from "zod";
import { circuitSchema } from "#engine/graph/circuit";
import { readingSettings } from "#engine/market/reading";
import { Problem } from "#engine/problem";
import { explainStorage } from "../workspace/database.ts";
import type { HostApi } from "./types.ts";

const id = z.string().min(1).max(1000);
const bytes = (most: number) =>
  z.instanceof(Uint8Array).refine(({ length }) => length <= most, "Too many bytes");

const sectionQuery = z.object({
  chosen: z.record(z.string(), z.string()).optional(),
  span: z.object({ from: z.number(), to: z.number() }).optional(),
  points: z
    .number()
    .transform((points) => Math.round(Math.min(20_000, Math.max(4, points))))
    .optional(),
  tables: z
    .record(
      z.string(),
      z.object({
        sort: z.object({ column: z.int().min(0), descending: z.boolean() }).optional(),
        offset: z.int().min(0).optional(),
      }),
    )
    .optional(),
});

const ARGUMENTS: Record<keyof HostApi, z.ZodType[]> = {
  welcome: [],
  setPreference: [id, z.unknown()],
  listCircuits: [],
  loadCircuit: [id],
  saveCircuit: [id.nullable(), circuitSchema],
  deleteCircuit: [id],
  parseCircuit: [bytes(2 ** 24)],
  listRuns: [id],
  evaluate: [
    z.object({
      circuitId: id,
      circuit: circuitSchema,
      heavy: z.boolean().optional(),
      unseal: z.boolean().optional(),
    }),
  ],
  cancel: [],
  section: [id, id, sectionQuery],
  commit: [id],
  reveal: [id, z.boolean()],
  ledger: [],
  exportReport: [],
  exportTable: [id, id, id],
  stageFile: [id.nullable(), id, bytes(2 ** 23)],
  stageDownload: [z.object({ symbol: id, interval: id, from: z.string().optional() })],
  cancelDownload: [],
  previewImport: [id, readingSettings, z.string().nullable()],
  finishImport: [id, readingSettings, z.string()],
  discardImport: [id],
  listMarkets: [],
};

/** The handlers behind a check of their arguments, with faults of storage put into words. */
export function guarded(handlers: HostApi, folder: string): HostApi {
  const guard =
    (name: keyof HostApi) =>
    async (...given: unknown[]) => {
      const values = ARGUMENTS[name].map((schema, place) => {
        const { data, error } = schema.safeParse(given[place]);
        if (error) throw new Problem("bad-request", `Cannot ${name}: ${z.prettifyError(error)}`);
        return data;
      });
      try {
        return await (handlers[name] as (...values: unknown[]) => unknown)(...values);
      } catch (error) {
        throw explainStorage(error, folder);
      }
    };
  const names = Object.keys(ARGUMENTS) as (keyof HostApi)[];
  return Object.fromEntries(names.map((name) => [name, guard(name)])) as unknown as HostApi;
}
