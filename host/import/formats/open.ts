import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { ReadingSettings } from "#engine/market/reading";
import { Problem } from "#engine/problem";
import { isPriceFile } from "../files.ts";
import { checkUnpacked, LIMITS, megabytes, tooLarge } from "../limits.ts";
import type { Table } from "./table.ts";
import { openText } from "./text.ts";

const PIECE = 2 ** 19;

/** A table with the name of its file. A workbook gives one for each sheet. */
export interface Source {
  file: string;
  sheet?: string;
  table: Table;
}

function* filePieces(path: string, size: number, length = PIECE): Generator<[Buffer, number]> {
  const handle = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(Math.min(length, size));
    for (let done = 0, read; (read = readSync(handle, buffer)) > 0;) {
      yield [buffer.subarray(0, read), (done += read) / size];
    }
  } finally {
    closeSync(handle);
  }
}

function* memoryPieces(bytes: Uint8Array): Generator<[Uint8Array, number]> {
  for (let at = 0; at < bytes.length; at += PIECE) {
    yield [bytes.subarray(at, at + PIECE), Math.min(1, (at + PIECE) / bytes.length)];
  }
}

async function* gzipPieces(path: string, size: number): AsyncGenerator<[Uint8Array, number]> {
  const { createGunzip } = await import("node:zlib");
  const packed = createReadStream(path);
  const gunzip = createGunzip({ chunkSize: PIECE });
  let unpacked = 0;
  try {
    for await (const piece of packed.on("error", (error) => gunzip.destroy(error)).pipe(gunzip)) {
      checkUnpacked((unpacked += piece.length), gunzip.bytesWritten, LIMITS.fileBytes);
      yield [piece, packed.bytesRead / size];
    }
  } finally {
    packed.destroy();
  }
}

async function openZip(path: string, settings: ReadingSettings): Promise<Source[]> {
  const { checkArchive, unpack } = await import("./archive.ts");
  const archive = readFileSync(path);
  if (checkArchive(archive).some((name) => /^xl\/workbook\d*\.xml$/.test(name))) {
    const { openWorkbook } = await import("./workbook.ts");
    const sheets = await openWorkbook(archive, settings.sheet);
    return Array.from(sheets, ([sheet, table]) => ({ file: basename(path), sheet, table }));
  }
  const sources: Source[] = [];
  for (const [name, bytes] of unpack(archive, (entry) => isPriceFile(basename(entry)))) {
    sources.push({
      file: basename(name),
      table: await openText(() => memoryPieces(bytes), settings.encoding),
    });
  }
  if (sources.length) return sources;
  throw new Problem(
    "file-type",
    "It is neither an xlsx workbook nor a zip of CSV files. Save it as xlsx or CSV.",
  );
}

/** Goes by the first bytes, since vendors give text the ending .xls, and people rename files. */
export async function openFile(path: string, settings: ReadingSettings): Promise<Source[]> {
  const { size } = statSync(path);
  if (size === 0) throw new Problem("no-table", "It is empty. Export it again.");
  const [[opening]] = filePieces(path, size, 4);
  const signature = opening.toString("latin1");
  const isZip = signature === "PK\x03\x04";
  const limit = isZip ? LIMITS.unpackedBytes : LIMITS.fileBytes;
  if (size > limit) throw tooLarge(`It is larger than the limit of ${megabytes(limit)}`);

  if (isZip) return openZip(path, settings);
  if (signature === "\xd0\xcf\x11\xe0") {
    throw new Problem(
      "file-type",
      "It is an old or password-protected Excel file. Save it as plain xlsx or CSV.",
    );
  }
  const file = basename(path);
  if (signature === "PAR1") return [{ file, table: await (await import("./parquet.ts")).openParquet(path) }];
  const pieces = signature.startsWith("\x1f\x8b") ? gzipPieces : filePieces;
  // Unpacking is far quicker than reading rows, so a bomb is met sooner by going through it first.
  if (pieces === gzipPieces) for await (const _ of pieces(path, size));
  return [{ file, table: await openText(() => pieces(path, size), settings.encoding) }];
}
