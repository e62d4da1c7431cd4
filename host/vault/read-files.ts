import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename, dirname } from "node:path";
import type { FileLayout, ReadingSettings } from "#engine/market/reading";
import { type Fault, Problem, toFault } from "#engine/problem";
import { canonicalJson } from "../digest.ts";
import { VERSION } from "../version.ts";
import type { Dataset } from "./dataset.ts";
import type { PriceStore } from "./price-store.ts";

export type Reading = { dataset: Dataset } | { error: Fault; layouts: FileLayout[] };

/** File names count, since symbols are named after them. So does the version, since a reader can be mended. */
async function digestFiles(files: string[], reading: ReadingSettings): Promise<string> {
  const hash = createHash("sha256").update(canonicalJson([VERSION, reading]));
  for (const file of files) {
    hash.update(JSON.stringify(basename(file)));
    for await (const piece of createReadStream(file, { highWaterMark: 1 << 22 })) hash.update(piece);
  }
  return hash.digest("hex");
}

export async function readFiles(
  store: PriceStore,
  files: string[],
  reading: ReadingSettings,
  progress: (fraction: number) => void,
): Promise<Reading> {
  const digest = await digestFiles(files, reading).catch((error: Error) => {
    throw new Problem(
      "unreadable-file",
      `Cannot read the prices (${error.message}). Check the file's permissions.`,
    );
  });
  const known = store.recallRead(digest);
  if (known) return { dataset: known };
  const { readPrices } = await import("../import/read.ts");
  const read = await readPrices(files, reading, progress).catch((error: { layouts?: FileLayout[] }) => ({
    error: toFault(error),
    layouts: error.layouts ?? [],
  }));
  if ("error" in read) return read;
  const { series, layouts, findings } = read;
  const title = files.length === 1 ? basename(files[0]).replace(/\.\w+$/, "") : basename(dirname(files[0]));
  const name = series.length === 1 ? series[0].name : title;
  const dataset = { name, symbols: store.put(series), layouts, findings };
  store.keepRead(digest, dataset);
  return { dataset };
}
