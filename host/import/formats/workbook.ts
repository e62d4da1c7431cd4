import readWorkbook from "read-excel-file/universal";
import { Problem } from "#engine/problem";
import { didYouMean } from "#engine/suggest";
import { checkSheetSizes } from "./sheet-size.ts";
import { type Cell, cellsOf, SAMPLE_ROWS, type Table, ValueRow, type Visitor } from "./table.ts";

/** A serial date is a fraction of a day, which falls a hair short of most whole seconds. */
const toWholeSecond = (value: unknown): unknown =>
  value instanceof Date ? new Date(Math.round(value.getTime() / 1000) * 1000) : value;

function sheetTable(name: string, values: unknown[][], sheets: string[]): Table {
  const visitAll = (visit: Visitor): void => {
    const row = new ValueRow((column, index) => toWholeSecond(values[index][column]));
    for (const cells of values) {
      row.number++;
      row.width = cells.length;
      if (visit(row)) return;
    }
  };
  const sample: Cell[][] = [];
  visitAll((row) => sample.push(cellsOf(row)) >= SAMPLE_ROWS);
  const scan = async (visit: Visitor): Promise<void> => visitAll(visit);
  return { form: `Workbook, sheet "${name}"`, sheets, sample, rows: values.length, scan };
}

/** Every sheet by name, or only the one asked for. */
export async function openWorkbook(bytes: Uint8Array, wanted?: string): Promise<Map<string, Table>> {
  checkSheetSizes(bytes);
  const sheets = await readWorkbook(new Uint8Array(bytes).buffer);
  const names = sheets.map(({ sheet }) => sheet);
  if (wanted !== undefined && !names.includes(wanted)) {
    throw new Problem("no-sheet", `It has no sheet "${wanted}".${didYouMean(wanted, names)}`);
  }
  const chosen = sheets.filter(({ sheet }) => sheet === (wanted ?? sheet));
  return new Map(chosen.map(({ sheet, data }) => [sheet, sheetTable(sheet, data, names)]));
}
