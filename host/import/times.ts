import type { ReadingSettings } from "#engine/market/reading";
import { DAY, dayOf } from "#engine/market/time";
import { Problem } from "#engine/problem";
import { OrderEvidence } from "./cells/date-order.ts";
import { type DateOrder, numberIn, readingsOf } from "./cells/dates.ts";
import { clockOf, zoneOfMidnights } from "./cells/midnights.ts";
import { clockIn, epochTime, serialIn, stampIn, type TimeColumns } from "./cells/stamps.ts";
import { chosenZone, instantOf, statedZone, type Zone } from "./cells/zones.ts";
import type { Row, Table } from "./formats/table.ts";

/** Where a midnight is skipped for summer time, that day's bar is stamped an hour later. */
const ABOUT_MIDNIGHT = 3_600_000;

/** Over a year of daily bars, so that they cross a change of the clocks. */
const ZONE_SAMPLE = { days: 400, rows: 20_000, clocks: 3 };
const UTC = /^(?:Z|UTC|GMT|\+00:?00)$/;

const STYLE_NAMES = { epoch: "time since 1970", serial: "spreadsheet day numbers" };
const ORDER_NAMES = {
  "day-first": "day first, as in 31.01.2024",
  "month-first": "month first, as in 01/31/2024",
  "year-first": "year first, as in 24-01-31",
};

/** Reads the time of each row. `settle` first finds out what no single row can tell. */
export class TimeReader {
  readonly columns: TimeColumns;
  /** A zone whose midnights the stamps may be, where the file cannot settle it. */
  possibleZone?: string;
  #zoneName?: string;
  #zone?: Zone;
  readonly #statedZones = new Map<string, Zone | undefined>();
  #order?: DateOrder;
  #datesOnly = false;
  /** Of the row last read. */
  #stated = "";
  #dayText = "";
  #day = NaN;
  #epoch = NaN;

  constructor(columns: TimeColumns, { dateOrder, timeZone }: ReadingSettings) {
    this.columns = columns;
    this.#order = dateOrder;
    this.#zoneName = timeZone;
    this.#zone = timeZone ? chosenZone(timeZone) : undefined;
  }

  get readAs(): string {
    const { style } = this.columns;
    const written = this.#order ? ORDER_NAMES[this.#order] : "date";
    const form = style === "epoch" || style === "serial" ? STYLE_NAMES[style] : written;
    if (this.#datesOnly) return `${form}, as calendar days${this.#zoneName ? ` in ${this.#zoneName}` : ""}`;
    return this.#zoneName ? `${form}, in ${this.#zoneName} unless stated` : form;
  }

  async settle(table: Table, firstRow: number): Promise<void> {
    const { style } = this.columns;
    if (!this.#order && (style === "written" || style === "digits")) await this.#chooseOrder(table, firstRow);
    if (!this.#zone) await this.#inferZone(table, firstRow);
    await this.#lookForMidnights(table, firstRow);
  }

  async #inferZone(table: Table, firstRow: number): Promise<void> {
    const [instants, clocks] = [new Set<number>(), new Set<number>()];
    let fits = true;
    await table.scan((row) => {
      const time = row.number < firstRow ? NaN : this.#wallTime(row);
      if (Number.isNaN(time)) return false;
      instants.add(time);
      const isUtc = UTC.test(this.#stated || stampIn(row, this.columns).zone);
      fits = isUtc && clocks.add(clockOf(time)).size <= ZONE_SAMPLE.clocks;
      return !fits || instants.size >= ZONE_SAMPLE.days || row.number >= ZONE_SAMPLE.rows;
    });
    this.#epoch = NaN;
    const found = fits ? zoneOfMidnights([...instants]) : undefined;
    if (found?.certain) [this.#zoneName, this.#zone] = [found.name, chosenZone(found.name)];
    else this.possibleZone = found?.name;
  }

  async #chooseOrder(table: Table, firstRow: number): Promise<void> {
    const evidence = new OrderEvidence();
    let example = "";
    let plainRows = 0;
    await table.scan((row) => {
      if (row.number < firstRow) return false;
      const { day, clock } = stampIn(row, this.columns);
      const readings = readingsOf(day);
      if (!readings) return false;
      if (new Set(Object.values(readings)).size > 1) example ||= `"${day}" in row ${row.number}`;
      else if (/^\d{4}|\p{L}/u.test(day)) return !example && ++plainRows > 20;
      return evidence.add(day, readings, clock);
    });
    if (!example) return;
    const orders = evidence.orders();
    if (orders.length === 1) this.#order = orders[0];
    else throw ambiguousDate(example, orders);
  }

  /** Daily bars stamped at a local midnight carry that calendar date. A few, such as today's, may be stamped later. */
  async #lookForMidnights(table: Table, firstRow: number): Promise<void> {
    if (this.columns.style === "epoch" && !this.#zone) return;
    let [midnights, others, isZoned] = [0, 0, false];
    await table.scan((row) => {
      const local = row.number < firstRow ? NaN : this.#localTime(row);
      if (Number.isNaN(local)) return false;
      if (local % DAY === 0) midnights++;
      else others++;
      isZoned ||= Boolean(this.#zone ?? this.#stated);
      return isZoned ? others > 1000 && others > midnights : midnights + others > 20;
    });
    this.#datesOnly = isZoned && midnights >= 9 * others;
    this.#epoch = NaN;
  }

  /** In milliseconds of UTC, or NaN. `previous` is the time of the same symbol's last row. */
  read(row: Row, previous: number, newestFirst: boolean): number {
    if (this.#datesOnly) {
      const local = this.#localTime(row);
      if (clockOf(local) <= ABOUT_MIDNIGHT) return dayOf(local) * DAY;
    }
    const wall = this.#wallTime(row);
    if (Number.isNaN(wall) || this.#stated === "Z") return wall;
    const zone = this.#stated ? this.#zoneCalled(this.#stated, row) : this.#zone;
    return zone ? instantOf(wall, zone, previous, newestFirst) : wall;
  }

  /** What the market's own clocks showed, as far as is known. */
  #localTime(row: Row): number {
    const wall = this.#wallTime(row);
    const isUtc = this.#zone && wall % DAY && UTC.test(this.#stated);
    return isUtc ? wall + this.#zone!(wall) : wall;
  }

  /** The time as it is written, before any zone is applied. */
  #wallTime(row: Row): number {
    const { date, clock, style, clockLacksSeconds } = this.columns;
    this.#stated = "";
    if (style === "epoch") {
      this.#stated = "Z";
      const count = row.plainNumber(date[0], ".");
      const time = epochTime(Number.isNaN(count) ? numberIn(row.cell(date[0])) : count, this.#epoch);
      return Number.isNaN(time) ? time : (this.#epoch = time);
    }
    let time = this.#zone ? NaN : row.plainTime(date[0]);
    if (Number.isNaN(time) && style !== "digits") time = serialIn(row.cell(date[0]));
    if (!Number.isNaN(time)) {
      if (clock === undefined) return time;
      const stamp = clockIn(row.cell(clock), clockLacksSeconds);
      this.#stated = stamp.zone;
      return dayOf(time) * DAY + stamp.clock;
    }
    const stamp = stampIn(row, this.columns);
    if (stamp.day !== this.#dayText) {
      this.#day = this.#dayIn(stamp.day, row);
      this.#dayText = stamp.day;
    }
    this.#stated = stamp.zone;
    return this.#day + stamp.clock;
  }

  #dayIn(text: string, row: Row): number {
    const readings = this.columns.style !== "digits" && /^\d{1,7}$/.test(text) ? undefined : readingsOf(text);
    if (!readings) return NaN;
    if (this.#order) return readings[this.#order];
    const [day = NaN, other] = new Set(Object.values(readings).filter((time) => !Number.isNaN(time)));
    if (other !== undefined)
      throw ambiguousDate(`"${text}" in row ${row.number}`, ["day-first", "month-first"]);
    return day;
  }

  #zoneCalled(name: string, row: Row): Zone {
    if (!this.#statedZones.has(name)) this.#statedZones.set(name, statedZone(name) ?? this.#zone);
    const zone = this.#statedZones.get(name);
    if (zone) return zone;
    throw new Problem(
      "time-zone",
      `Row ${row.number} is in the zone "${name}", which is unknown or has several meanings. Set "timeZone" to its full name, such as Asia/Kolkata.`,
    );
  }
}

const ambiguousDate = (example: string, orders: DateOrder[]): Problem =>
  new Problem(
    "ambiguous-date",
    `The date ${example} is ambiguous: it may be ${orders.join(" or ")}, and the other rows don't tell. Set "dateOrder" to the right one.`,
  );
