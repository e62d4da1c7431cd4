import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { Problem } from "#engine/problem";
import { dateStyleOf } from "../cells/dates.ts";
import { isNumber } from "../cells/numbers.ts";
import { LIMITS, megabytes } from "../limits.ts";
import { type Cell, cellsOf, SAMPLE_ROWS, type Table, type Visitor } from "./table.ts";
import { TextRow } from "./text-row.ts";

/** Bytes that can be read more than once, each piece with the share of the whole read so far. */
export type Bytes = () => AsyncIterable<[Uint8Array, number]> | Iterable<[Uint8Array, number]>;

const SEPARATORS = { "\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces" };
type Separator = keyof typeof SEPARATORS;

export const ENCODING_ADVICE =
  'Set "encoding" to the one that it was saved in, such as windows-1252, gbk, shift_jis or utf-16le.';

async function* decode(bytes: Bytes, encoding: string): AsyncGenerator<[string, number]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const [piece, fraction] of bytes()) {
    decoder ??= new TextDecoder(getBOMEncoding(piece) ?? encoding);
    yield [decoder.decode(piece, { stream: true }), fraction];
  }
}

/** Gives the text left over after the last whole row, or null if the visitor stopped. */
function visitRows(row: TextRow, text: string, isLast: boolean, visit: Visitor): string | null {
  row.load(text, isLast);
  let from = 0;
  for (let next; from < text.length && (next = row.advance(from)) >= 0; from = next) {
    if (visit(row)) return null;
  }
  return text.slice(from);
}

function firstRows(text: string, separator: Separator, newline: string, count: number): Cell[][] {
  const rows: Cell[][] = [];
  visitRows(
    new TextRow(separator, newline),
    text,
    true,
    (row) => rows.push(cellsOf(row).slice(0, 20)) >= count,
  );
  return rows;
}

/** The right separator is the one that leaves whole dates with whole numbers beside them. */
function chooseSeparator(text: string, newline: string): Separator {
  const present = (Object.keys(SEPARATORS) as Separator[]).filter((sign) => text.includes(sign));
  for (const count of [20, SAMPLE_ROWS]) {
    const scores = present.map(
      (separator) =>
        firstRows(text, separator, newline, count).filter((cells) => {
          const dateAt = cells.findIndex((cell) => dateStyleOf(cell));
          return dateAt >= 0 && cells.some((cell, at) => at !== dateAt && isNumber(cell));
        }).length,
    );
    const best = Math.max(0, ...scores);
    if (best > (count === SAMPLE_ROWS ? 0 : 5)) return present[scores.findIndex((score) => score > best / 2)];
  }
  return present[0] ?? ",";
}

export async function openText(bytes: Bytes, encoding = "utf-8"): Promise<Table> {
  if ((normalizeEncoding(encoding) ?? "replacement") === "replacement") {
    throw new Problem("encoding", `There is no encoding called "${encoding}". ${ENCODING_ADVICE}`);
  }
  const opening = decode(bytes, encoding);
  const [head, headShare] = (await opening.next()).value ?? ["", 1];
  await opening.return(undefined);
  if (head.slice(0, 1000).includes("\0")) {
    throw new Problem(
      "encoding",
      `It is not ${encoding} text, a workbook or a Parquet file. ${ENCODING_ADVICE}`,
    );
  }
  const newline = /\r[^\r\n]/.test(head.slice(0, 65_536)) && !/\n./.test(head) ? "\r" : "\n";
  const separator = chooseSeparator(head, newline);

  const scan: Table["scan"] = async (visit, progress) => {
    const row = new TextRow(separator, newline);
    let rest: string | null = "";
    for await (const [text, fraction] of decode(bytes, encoding)) {
      // A join gives one flat string, which is much quicker to index than the result of +.
      rest = visitRows(row, [rest, text].join(""), false, visit);
      if (rest === null) return;
      if (rest.length > LIMITS.lineLength) {
        const limit = megabytes(LIMITS.lineLength);
        throw new Problem(
          "too-large",
          `Row ${row.number + 1} is over ${limit} long. Give each bar its own line.`,
        );
      }
      progress?.(fraction);
    }
    visitRows(row, rest, true, visit);
  };

  const sample: Cell[][] = [];
  await scan((row) => row.width > LIMITS.columns || sample.push(cellsOf(row)) >= SAMPLE_ROWS);
  const sampleLength = head.split(newline, SAMPLE_ROWS).join(newline).length;
  const rows = (sample.length * head.length) / headShare / (sampleLength || 1);
  return { form: `Text, separated by ${SEPARATORS[separator]}`, sample, rows, separator, scan };
}
