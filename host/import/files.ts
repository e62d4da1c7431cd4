import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "#engine/problem";
import { LIMITS } from "./limits.ts";

const ENDING = /\.(?:(?:csv|tsv|tab|txt|prn|asc|dat)(?:\.gz|\.zip)?|xls[xm]?|parquet|pq|zip)$/i;
const NOT_PRICES = /^(?:[.~]|__MACOSX$|(?:readme|licen[cs]e)\b)/i;

export const isPriceFile = (name: string): boolean => ENDING.test(name) && !NOT_PRICES.test(name);

export const stemOf = (name: string): string => name.replace(ENDING, "") || name;

async function addFolder(folder: string, files: string[]): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && !NOT_PRICES.test(entry.name)) await addFolder(path, files);
    else if (isPriceFile(entry.name) && (await stat(path)).isFile()) files.push(path);
    if (files.length > LIMITS.files) {
      throw new Problem(
        "too-large",
        `${folder} holds more than ${LIMITS.files} files. Choose a smaller folder.`,
      );
    }
  }
}

/** The files named, and the price files in the folders named, in a fixed order. */
export async function listPriceFiles(paths: string[]): Promise<string[]> {
  const files: string[] = [];
  for (const path of paths) {
    try {
      const entry = await stat(path);
      if (entry.isDirectory()) await addFolder(path, files);
      else if (entry.isFile()) files.push(path);
    } catch (error) {
      if (error instanceof Problem) throw error;
      const { code, path: failed = path } = error as NodeJS.ErrnoException;
      const cause = code === "ENOENT" ? "does not exist" : `cannot be opened (${code})`;
      throw new Problem("missing-file", `${failed} ${cause}. Check the path, or choose the file again.`);
    }
  }
  if (files.length) return [...new Set(files)];
  throw new Problem("missing-file", `There is no CSV, text, xlsx or Parquet file in ${paths.join(", ")}.`);
}
