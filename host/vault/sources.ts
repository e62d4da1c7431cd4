import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { z } from "zod";
import { readingSettings } from "#engine/market/reading";
import { Problem } from "#engine/problem";
import type { dataSettings } from "#nodes/data";
import { canonicalJson } from "../digest.ts";
import { listPriceFiles } from "../import/read.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Dataset } from "./dataset.ts";

export type DataSettings = z.infer<typeof dataSettings>;

const readingFields = z.object(readingSettings.shape);

export const readingOf = (settings: DataSettings) => readingFields.parse(settings);

/** Finds a Data node's prices: in its files, else in the library, else as they were last read from those files. */
export async function findDataset(
  { vault, library }: Workspace,
  settings: DataSettings,
  folder: string | undefined,
  progress: (fraction: number) => void,
): Promise<Dataset> {
  const named = [settings.file ?? []].flat();
  if (settings.sample !== undefined) {
    if (named.length === 0) return vault.sample(settings.sample);
    throw new Problem("bad-setting", `It has both a "file" and a "sample". Remove one.`);
  }
  const paths = named.map((file) => (folder === undefined ? file : resolve(folder, file)));
  const missing = paths.find((path) => !isAbsolute(path) || !existsSync(path));
  const reading = readingOf(settings);
  const source = canonicalJson([paths, reading]);

  if (paths.length > 0 && missing === undefined) {
    const read = await vault.read(await listPriceFiles(paths), reading, progress);
    if ("error" in read) throw new Problem(read.error.code, read.error.message);
    await library.keepRead(source, read.dataset);
    return read.dataset;
  }
  const held = settings.market === undefined ? undefined : library.get(settings.market);
  if (held) return held;
  const last = library.lastRead(source);
  if (last) {
    const message = `${missing} is no longer there, so these are the prices last read from it. Point "file" at its new place to pick up changes.`;
    return { ...last, findings: [...last.findings, { code: "file-moved", level: "info", message }] };
  }
  if (missing !== undefined) {
    const fix = folder === undefined ? "Import the file" : `Correct "file", which is relative to the circuit`;
    throw new Problem("missing-file", `There is no file ${missing}. ${fix}, or choose a sample.`);
  }
  if (settings.market !== undefined) {
    throw new Problem(
      "missing-market",
      `This workspace's library has no market "${settings.market}". Import its file here, or choose another.`,
    );
  }
  throw new Problem("no-source", `It has no prices yet. Give it a "file" or a "sample".`);
}
