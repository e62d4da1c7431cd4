import {
  asyncBufferFromFile,
  type ColumnData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { checkUnpacked, LIMITS, tooLarge } from "../limits.ts";
import { type Cell, cellsOf, SAMPLE_ROWS, type Table, ValueRow } from "./table.ts";

/** pandas stores zoned times as UTC, and notes their zone in the file's metadata. */
function pandasZone(metadata: FileMetaData): string | undefined {
  const note = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value ?? "";
  return /"timezone":\s*"([^"]+)"/.exec(note)?.[1];
}

/** The column names are row 1. One row group is held at a time. */
export async function openParquet(path: string): Promise<Table> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const rows = Number(metadata.num_rows);
  if (rows > LIMITS.bars || rows * fields.length > LIMITS.values)
    throw tooLarge("It has too many rows and columns");
  const unpacked = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  checkUnpacked(unpacked, file.byteLength, LIMITS.fileBytes);

  const names = fields.map(({ name }) => name);
  const isInstant = fields.map(({ logical_type: type, converted_type: legacy }) =>
    type ? type.type === "TIMESTAMP" && type.isAdjustedToUTC : legacy?.startsWith("TIMESTAMP"),
  );
  const labels = names.map((name, at) =>
    name.startsWith("__index_level_") ? (isInstant[at] ? "time" : "") : name,
  );

  let held = { rowStart: -1, columns: [] as unknown[][] };
  async function hold(rowStart: number, rowEnd: number): Promise<void> {
    if (held.rowStart === rowStart) return;
    const columns = names.map((): unknown[] => Array(rowEnd - rowStart));
    const onChunk = (chunk: ColumnData): void => {
      const at = names.indexOf(chunk.columnName);
      for (let row = chunk.rowStart; row < chunk.rowEnd; row++) {
        const value = chunk.columnData[row - chunk.rowStart];
        // An instant goes on as an epoch, which no time zone setting can shift.
        columns[at][row - rowStart] = isInstant[at] && value ? Number(value) : value;
      }
    };
    await parquetRead({ file, metadata, compressors, rowStart, rowEnd, onChunk });
    held = { rowStart, columns };
  }

  const scan: Table["scan"] = async (visit, progress) => {
    const row = new ValueRow((at, index) =>
      index ? held.columns[at]?.[index - 1 - held.rowStart] : labels[at],
    );
    Object.assign(row, { number: 1, width: names.length });
    if (visit(row)) return;
    for (const group of metadata.row_groups) {
      const rowEnd = row.number - 1 + Number(group.num_rows);
      await hold(row.number - 1, rowEnd);
      while (row.number <= rowEnd) {
        row.number++;
        if (visit(row)) return;
      }
      progress?.(rowEnd / rows);
    }
  };
  const sample: Cell[][] = [];
  await scan((row) => sample.push(cellsOf(row)) >= SAMPLE_ROWS);
  return { form: "Parquet", sample, rows, timeZone: pandasZone(metadata), scan };
}
