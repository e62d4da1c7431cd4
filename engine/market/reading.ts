import { z } from "zod";

export const COLUMN_ROLES = [
  "date",
  "time",
  "symbol",
  "open",
  "high",
  "low",
  "close",
  "adjustedClose",
  "volume",
  "extra",
  "ignore",
] as const;

export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** The Data settings that correct how a file is read. Each is worked out from the file when left out. */
export const readingSettings = z.strictObject({
  columns: z.record(z.string(), z.enum(COLUMN_ROLES)).optional().meta({
    title: "Column roles",
    description: "What a column holds, by its name or by its number counted from 1.",
  }),
  dateOrder: z.enum(["day-first", "month-first", "year-first"]).optional().meta({
    title: "Date order",
    description: "How to read a date such as 01/02/03.",
  }),
  decimal: z.enum(["point", "comma"]).optional().meta({
    title: "Decimal mark",
    description: "Whether 1.234 or 1,234 is a little over one.",
  }),
  timeZone: z.string().optional().meta({
    title: "Time zone",
    description: "The zone of times that state none, such as America/New_York. UTC if left out.",
  }),
  encoding: z.string().optional().meta({
    title: "Encoding",
    description:
      "The text encoding of a file with no byte-order mark, such as windows-1252. UTF-8 if left out.",
  }),
  sheet: z
    .string()
    .optional()
    .meta({ title: "Sheet", description: "The sheet of a workbook that holds the prices." }),
});

export type ReadingSettings = z.infer<typeof readingSettings>;

/** How one file was read. It holds no price, so it may be shown before an anchor is set. */
export interface FileLayout {
  file: string;
  /** Such as "Text, separated by semicolons, header on row 3". */
  form: string;
  sheets?: string[];
  columns: {
    /** Its key in the `columns` setting. */
    key: string;
    label: string;
    role: ColumnRole;
    /** Such as "day first, as in 31.01.2024" or "decimal comma". */
    readAs: string;
  }[];
}
