import { Problem } from "#engine/problem";

const MB = 2 ** 20;

export const LIMITS = {
  files: 20_000,
  fileBytes: 4096 * MB,
  /** Of a workbook or a zip archive, which is held in memory whole. */
  unpackedBytes: 500 * MB,
  lineLength: 4 * MB,
  columns: 50_000,
  bars: 25_000_000,
  values: 200_000_000,
};

export const megabytes = (bytes: number): string => `${Math.round(bytes / MB)} MB`;

export const tooLarge = (cause: string): Problem =>
  new Problem("too-large", `${cause}. Export fewer rows or columns, or longer bars.`);

/** Prices pack about tenfold. What packs hundreds of times over is a bomb, and is stopped early. */
export function checkUnpacked(unpacked: number, packed: number, limit: number): void {
  if (unpacked > limit) throw tooLarge(`It unpacks to more than the limit of ${megabytes(limit)}`);
  if (unpacked > 20 * MB && unpacked > 200 * packed) {
    throw new Problem("too-large", "It unpacks to over 200 times its size, which no price file does.");
  }
}
