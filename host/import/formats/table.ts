import { isoTime } from "#engine/market/time";

/** Text is trimmed, and a blank is "". Only workbooks and Parquet files hold numbers. */
export type Cell = string | number;

export type DecimalMark = "." | ",";

/** A view of the row being visited. It is reused for the next one. */
export interface Row {
  /** Counted from 1, as an editor or a spreadsheet shows it. */
  readonly number: number;
  readonly width: number;
  cell(column: number): Cell;
  /** A shortcut for a cell of bare digits. NaN for any other, which then needs `cell`. */
  plainNumber(column: number, mark: DecimalMark): number;
  /** A shortcut for a year-first date or time that states no offset, read as UTC. NaN for any other. */
  plainTime(column: number): number;
}

/** Gives true to stop. */
export type Visitor = (row: Row) => boolean | void;

/** Any file as rows of cells. */
export interface Table {
  form: string;
  /** The first rows, from which the layout is worked out. */
  sample: Cell[][];
  /** About how many rows there are. */
  rows: number;
  separator?: string;
  sheets?: string[];
  /** The zone of the market, where the file records it. */
  timeZone?: string;
  /** Visits every row from the first. It can be called again. */
  scan(visit: Visitor, progress?: (fraction: number) => void): Promise<void>;
}

export const SAMPLE_ROWS = 250;

export function cellsOf(row: Row): Cell[] {
  const cells: Cell[] = [];
  for (let at = 0; at < row.width; at++) cells.push(row.cell(at));
  return cells;
}

/** A row of values that a library has already decoded. */
export class ValueRow implements Row {
  number = 0;
  width = 0;
  readonly #valueAt: (column: number, rowIndex: number) => unknown;

  constructor(valueAt: (column: number, rowIndex: number) => unknown) {
    this.#valueAt = valueAt;
  }

  cell(column: number): Cell {
    const value = this.#valueAt(column, this.number - 1);
    if (typeof value === "string") return value.trim();
    if (typeof value === "boolean") return String(value);
    if (value instanceof Date) return Number.isNaN(+value) ? "" : isoTime(+value).slice(0, -1);
    const number = this.plainNumber(column);
    return Number.isNaN(number) ? "" : number;
  }

  plainNumber(column: number): number {
    const value = this.#valueAt(column, this.number - 1);
    if (typeof value === "bigint") return Number(value);
    return typeof value === "number" && Number.isFinite(value) ? value : NaN;
  }

  plainTime(column: number): number {
    const value = this.#valueAt(column, this.number - 1);
    return value instanceof Date ? value.getTime() : NaN;
  }
}
