import { createHash } from "node:crypto";
import type { RawSeries } from "#engine/market/series";

export const sha256 = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

/** JSON with every object's keys in one order, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    part === null || typeof part !== "object" || Array.isArray(part)
      ? part
      : Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))),
  );
}

export const digestOf = (value: unknown): string => sha256(canonicalJson(value));

export const bytesOf = (column: Float64Array): Uint8Array =>
  new Uint8Array(column.buffer, column.byteOffset, column.byteLength);

/** Marks an extra column's name, so that it cannot be taken for one of the usual ones. */
export const EXTRA = "+";

export function columnsOf({
  name: _name,
  extras,
  ...usual
}: RawSeries): [name: string, column: Float64Array][] {
  const named = [...extras].map(([name, column]): [string, Float64Array] => [EXTRA + name, column]);
  return [...Object.entries(usual), ...named]
    .filter(([, column]) => column)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Covers every column and not the name, so a renamed copy has the same hash. */
export function hashSeries(series: RawSeries): string {
  const hash = createHash("sha256");
  for (const [name, column] of columnsOf(series)) {
    hash.update(JSON.stringify([name, column.length])).update(bytesOf(column));
  }
  return hash.digest("hex");
}

/** A lone symbol's name comes from its file and changes no figure. Among several, names break ties. */
export const fingerprintOf = (series: RawSeries[]): string =>
  series.length === 1 ? hashSeries(series[0]) : digestOf(series.map((one) => [one.name, hashSeries(one)]));
