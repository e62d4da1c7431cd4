import type { ColumnRole, FileLayout, ReadingSettings } from "#engine/market/reading";
import { Problem } from "#engine/problem";
import { didYouMean } from "#engine/suggest";
import { monthOf, fold } from "../cells/calendar-words.ts";
import type { DecimalMark } from "../formats/table.ts";
import type { Source } from "../formats/open.ts";
import { TimeReader } from "../times.ts";
import { decimalMarks } from "./decimals.ts";
import { type Column, findFrame, type Frame, mostly } from "./frame.ts";
import { findPriceGroups } from "./price-columns.ts";
import { assignTimeRoles, type Roles, timeColumnsFor, withRole } from "./time-columns.ts";
import { PRICE_ROLES, type ValueRole, wordsOf } from "./vocabulary.ts";

export interface Field {
  index: number;
  label: string;
  role: ValueRole | "extra";
  /** Its role, or for an extra its name in formulas. */
  name: string;
  mark: DecimalMark;
}

/** What makes one bar of each row. The close is the first field. */
export interface BarSource {
  name: string;
  times: TimeReader;
  fields: Field[];
}

export interface ReadingPlan {
  frame: Frame;
  symbolColumn?: number;
  bars: BarSource[];
  /** What was assumed, where the labels did not say. */
  guess?: string;
}

/** Works out how to read a table. Whatever it has found before a failure can still be described. */
export class Layout {
  readonly #source: Source;
  readonly #settings: ReadingSettings;
  readonly #frame: Frame;
  readonly #roles: Roles = new Map();
  readonly #readAs = new Map<Column, () => string>();

  constructor(source: Source, settings: ReadingSettings) {
    this.#source = source;
    this.#settings = settings;
    this.#frame = findFrame(source.table);
  }

  /** Applies the `columns` setting. With several files, a name need not be in each. */
  choose(everyNameMustFit: boolean): void {
    const { columns } = this.#frame;
    for (const [key, role] of Object.entries(this.#settings.columns ?? {})) {
      const column =
        columns.find(({ label }) => label === key) ??
        columns.find(({ label, index }) => String(index + 1) === key || fold(label) === fold(key));
      if (column) this.#roles.set(column, role);
      else if (everyNameMustFit) {
        const labels = columns.map(({ label }) => label).filter(Boolean);
        throw new Problem(
          "unknown-column",
          `It has no column "${key}", which "columns" names.${didYouMean(key, labels)}`,
        );
      }
    }
  }

  plan(): ReadingPlan {
    const [frame, roles, { table }] = [this.#frame, this.#roles, this.#source];
    assignTimeRoles(frame.columns, roles);
    const symbol = withRole(roles, "symbol")[0] ?? findSymbolColumn(frame, roles);
    if (symbol) roles.set(symbol, "symbol");

    const { groups, guess } = findPriceGroups(frame, roles);
    const used = groups.flatMap(({ columns }) => [...columns]);
    for (const [role, column] of used) roles.set(column, role);
    const spare = frame.columns.filter((column) => !roles.has(column) && isExtra(column));
    if (groups.length === 1) for (const column of spare) roles.set(column, "extra");
    const extras = namedExtras(withRole(roles, "extra"));

    const prices = used.filter(([role]) => role !== "volume").map(([, column]) => column);
    const numeric = [...used.map(([, column]) => column), ...extras.values()];
    const markOf = decimalMarks(numeric, prices, this.#settings, {
      separator: table.separator,
      firstRow: frame.firstRow,
    });
    const field = (column: Column, role: Field["role"], name: string, note: string): Field => {
      const mark = markOf(column);
      this.#readAs.set(column, () => `${mark === "." ? "decimal point" : "decimal comma"}${note}`);
      return { index: column.index, label: column.label, role, name, mark };
    };

    const readers = new Map<number, TimeReader>();
    const bars = groups.map(({ name, columns }): BarSource => {
      const timeColumns = timeColumnsFor(columns.get("close")!, roles);
      const date = frame.columns[timeColumns.date[0]];
      const statesUtc = /\b(?:utc|gmt)\b(?! ?[+-])/i.test(date.label);
      const timeZone = statesUtc
        ? undefined
        : (this.#settings.timeZone ?? (timeColumns.style === "epoch" ? table.timeZone : undefined));
      const times = readers.get(date.index) ?? new TimeReader(timeColumns, { ...this.#settings, timeZone });
      readers.set(date.index, times);
      this.#readAs.set(date, () => times.readAs);
      const fields = [...columns]
        .sort(([a], [b]) => Number(b === "close") - Number(a === "close"))
        .map(([role, column]) => field(column, role, role, groups.length > 1 ? `, for ${name}` : ""));
      for (const [extra, column] of extras)
        fields.push(field(column, "extra", extra, `, called ${extra} in formulas`));
      return { name, times, fields };
    });
    return { frame, symbolColumn: groups.length === 1 ? symbol?.index : undefined, bars, guess };
  }

  describe(): FileLayout {
    const { columns, labelRow } = this.#frame;
    const { file, table } = this.#source;
    const uses = new Map<string, number>();
    for (const { label } of columns) uses.set(label, (uses.get(label) ?? 0) + 1);
    return {
      file,
      form: `${table.form}, ${labelRow ? `header on row ${labelRow}` : "no header"}`,
      ...(table.sheets && { sheets: table.sheets }),
      columns: columns
        .filter(({ label, kind }) => label || kind !== "blank")
        .map((column) => ({
          key:
            uses.get(column.label) === 1 && /\D/.test(column.label) ? column.label : String(column.index + 1),
          label: column.label || `Column ${column.index + 1}`,
          role: this.#roles.get(column) ?? ("ignore" satisfies ColumnRole),
          readAs: this.#readAs.get(column)?.() ?? KIND_NAMES[column.kind],
        })),
    };
  }
}

const KIND_NAMES = { date: "date", clock: "time of day", number: "number", text: "text", blank: "blank" };

const isExtra = ({ label, kind, meaning }: Column): boolean =>
  label !== "" &&
  (kind === "number" || kind === "blank") &&
  !/^(?:ignore|date|time|symbol)$/.test(meaning?.sense ?? "");

function namedExtras(columns: Column[]): Map<string, Column> {
  const named = new Map<string, Column>();
  const taken = new Set<string>([...PRICE_ROLES, "volume", "time", "and", "or", "not"]);
  for (const column of columns) {
    const plain = wordsOf(column.label.replace("%", " percent "))
      .filter((word) => /^[a-z\d]+$/.test(word))
      .join("_");
    const stem = /^[a-z]/.test(plain) ? plain : `column_${plain || column.index + 1}`;
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
    taken.add(name);
    named.set(name, column);
  }
  return named;
}

function findSymbolColumn({ columns, labelRow }: Frame, roles: Roles): Column | undefined {
  const free = columns.filter((column) => !roles.has(column));
  const named = free
    .filter(({ meaning, kind }) => meaning?.sense === "symbol" && kind !== "blank")
    // A "name" that is a number is a vendor's key, and a "stock" or "market" with decimals is a price.
    .filter(
      ({ kind, label, cells }) =>
        kind === "text" ||
        (!/^name$/i.test(label) && cells.every((cell) => /^\d+(?:\.\D+)?$/.test(String(cell)))),
    )
    .sort((a, b) => a.meaning!.rank - b.meaning!.rank);
  if (named.length) return named[0];

  const times = [...withRole(roles, "date"), ...withRole(roles, "time")];
  const distinctRows = (some: Column[]): number =>
    new Set(times[0].cells.map((_, row) => some.map(({ cells }) => cells[row]).join())).size;
  return free.find((column) => {
    if (column.kind !== "text" || !mostly(column.cells, (cell) => cell !== "", 0.99)) return false;
    if (distinctRows([...times, column]) > 1.5 * distinctRows(times)) return true;
    const isWeekday = mostly(
      column.cells,
      (cell) =>
        String(cell).length > 1 &&
        /^\p{Lu}?\p{Ll}+$/u.test(String(cell)) &&
        monthOf(fold(String(cell))) === 0,
    );
    return !labelRow && column.index < 2 && !isWeekday;
  });
}
