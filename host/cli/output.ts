import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Fault, Problem } from "#engine/problem";

export const WORKER_FILE = join(import.meta.dirname, "worker.cjs");

export interface Options {
  workspace?: string;
  json?: boolean;
}

/** What a command has to say, to a program or to a person. */
export interface Output {
  json: unknown;
  lines: () => string[] | Promise<string[]>;
  /** Said last, on standard error, where a long report or a pipe cannot hide them. */
  faults?: Fault[];
  failed?: boolean;
}

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export function writeOut(path: string, text: string, comfort = ""): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw new Problem(
      "unwritable-file",
      `Cannot write ${path} (${(error as Error).message}). Choose another path.${comfort}`,
    );
  }
}
