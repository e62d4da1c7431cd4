import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { Circuit } from "#engine/graph/circuit";
import { parseCircuit } from "#engine/graph/parse";
import { Problem } from "#engine/problem";

const MOST_DOCUMENT_BYTES = 50e6;

const CAUSES: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a folder" };

/** The text of a circuit or a stamp. PowerShell's `>` saves it as UTF-16. */
export function readDocument(path: string, kind: string): string {
  try {
    if (statSync(path).size > MOST_DOCUMENT_BYTES)
      throw new Error(`it is over ${MOST_DOCUMENT_BYTES / 1e6} MB`);
    return legacyHookDecode(readFileSync(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = CAUSES[code ?? ""] ?? message;
    throw new Problem("unreadable-file", `Cannot read the ${kind} ${path}: ${cause}. Check the path.`);
  }
}

export function readCircuitFile(path: string): { circuit: Circuit; folder: string } {
  return { circuit: parseCircuit(readDocument(path, "circuit")), folder: dirname(resolve(path)) };
}
