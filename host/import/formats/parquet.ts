import {
  asyncBufferFromFile,
  type ColumnData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { DAY } from "#engine/market/time";
import { checkUnpacked, LIMITS, tooLarge } from "../limits.ts";
import { type Cell, cellsOf, SAMPLE_ROWS, type Table, ValueRow } from "./table.ts";

/** pandas stores zoned times as UTC, and notes their zone in the file's metadata. */
function pandasZone(metadata: FileMetaData): string | undefined {
  const note = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value ?? "";
  return /"timezone":\s*"([^"]+)"/.exec(note)?.[1];
}

const isInstant = ({ logical_type: type, converted_type: legacy }: SchemaElement): boolean =>
  type ? type.type === "TIMESTAMP" && type.isAdjustedToUTC : (legacy ?? "").startsWith("TIMESTAMP");

const PER_DAY = { MILLIS: DAY, MICROS: DAY * 1e3, NANOS: DAY * 1e6 };

/** An instant goes on as an epoch, which no zone setting can shift, and a clock as a fraction of a day. */
function converterOf(field: SchemaElement): (value: unknown) => unknown {
  const type = field.logical_type;
  if (type?.type === "TIME") return (value) => Number(value) / PER_DAY[type.unit];
  return isInstant(field) ? Number : (value) => value;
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
  const converters = fields.map(converterOf);
  const labels = fields.map((field) =>
    field.name.replace(/^__index_level_\d+__$/, isInstant(field) ? "time" : ""),
  );

  let held = { rowStart: -1, columns: [] as unknown[][] };
  async function hold(rowStart: number, rowEnd: number): Promise<void> {
    if (held.rowStart === rowStart) return;
    const columns = names.map((): unknown[] => Array(rowEnd - rowStart));
    const onChunk = (chunk: ColumnData): void => {
      const at = names.indexOf(chunk.columnName);
      for (let row = chunk.rowStart; row < chunk.rowEnd; row++) {
        const value = chunk.columnData[row - chunk.rowStart];
        columns[at][row - rowStart] = value === null ? value : converters[at](value);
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
