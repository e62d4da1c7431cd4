import { tooLarge } from "../limits.ts";
import { unpack } from "./archive.ts";

const MOST_CELLS = 30_000_000;

/** The workbook library fills in every blank cell up to the furthest one, so one stray cell can exhaust memory. */
export function checkSheetSizes(workbook: Uint8Array): void {
  let cells = 0;
  for (const [, bytes] of unpack(workbook, (name) => name.endsWith(".xml"))) {
    const xml = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
    if (!xml.includes("sheetData")) continue;
    let [rows, columns] = [0, 1];
    for (const [, letters, digits] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)([^"']*)/g)) {
      let column = 0;
      for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
      columns = Math.max(columns, column);
      rows = Math.max(rows, Number(digits));
    }
    cells += rows * columns;
    if (!(cells <= MOST_CELLS))
      throw tooLarge(`Its sheets span more than ${MOST_CELLS / 1e6} million cells, blank ones included`);
  }
}
