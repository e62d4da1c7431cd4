// Cuts what a section shows down to what a screen can hold.
import { Lru } from "#engine/lru";
import { countBefore, type Span } from "#engine/market/time";
import type { Block, Cell, Row, TableBlock, TimeChartBlock } from "#engine/view/blocks";
import { remember } from "../memo.ts";
import type { SectionQuery } from "./types.ts";

const PAGE_ROWS = 200;
const MOST_MARKS = 600;
const USUAL_POINTS = 2000;

type Zoom = Pick<SectionQuery, "span" | "points">;

/** Where each group of bars starts, and where the last ends. The first and last bars stay alone, and the rest pair up. */
function groupEdges({ from, to }: Span, points: number): number[] {
  const inner = 2 * Math.max(1, (points >> 1) - 1);
  const edges = Array.from(
    { length: inner + 1 },
    (_, group) => from + 1 + Math.floor((group * (to - from - 2)) / inner),
  );
  return [from, ...edges, to];
}

/** Where the least and the greatest value lie. With only gaps, at the start. */
function extremes(values: Float64Array, from: number, to: number): [number, number] {
  let [low, high, lowAt, highAt] = [Infinity, -Infinity, from, from];
  for (let bar = from; bar < to; bar++) {
    const value = values[bar];
    if (value < low) {
      low = value;
      lowAt = bar;
    }
    if (value > high) {
      high = value;
      highAt = bar;
    }
  }
  return [lowAt, highAt];
}

/** Ways to give a column one value for each group. */
function reducers(edges: number[]) {
  const each = (pick: (from: number, to: number, values: Float64Array) => number) => (values: Float64Array) =>
    Float64Array.from(
      { length: edges.length - 1 },
      (_, group) => values[pick(edges[group], edges[group + 1], values)],
    );
  const first = each((from) => from);
  return {
    first,
    last: each((_, to) => to - 1),
    least: each((from, to, values) => extremes(values, from, to)[0]),
    greatest: each((from, to, values) => extremes(values, from, to)[1]),
    /** A pair of groups shows its trough and its peak, in the order that they came. */
    outline: (values: Float64Array) => {
      const thin = first(values);
      for (let group = 1; group + 2 < thin.length; group += 2) {
        const both = extremes(values, edges[group], edges[group + 2]);
        thin[group] = values[Math.min(...both)];
        thin[group + 1] = values[Math.max(...both)];
      }
      return thin;
    },
  };
}

function spread<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)]);
}

export function thinChart(chart: TimeChartBlock, { span, points = USUAL_POINTS }: Zoom): TimeChartBlock {
  const { time, band, candles } = chart;
  if (time.length === 0) return chart;
  // One bar beyond each end, so that lines run to the edges.
  const from = span ? Math.max(0, countBefore(time, span.from) - 1) : 0;
  const to = span ? Math.min(time.length, Math.max(from, countBefore(time, span.to)) + 1) : time.length;
  const copy = (values: Float64Array) => values.slice(from, to);
  const { first, last, least, greatest, outline } =
    to - from <= Math.max(4, points)
      ? { first: copy, last: copy, least: copy, greatest: copy, outline: copy }
      : reducers(groupEdges({ from, to }, points));
  const [start, end] = span ? [time[from], time[to - 1]] : [-Infinity, Infinity];
  return {
    ...chart,
    extent: { from: time[0], to: time[time.length - 1] },
    time: first(time),
    lines: chart.lines.map((line) => ({ ...line, values: outline(line.values) })),
    band: band && { ...band, low: least(band.low), high: greatest(band.high) },
    candles: candles && {
      open: first(candles.open),
      high: greatest(candles.high),
      low: least(candles.low),
      close: last(candles.close),
    },
    marks:
      chart.marks &&
      spread(
        chart.marks.filter((mark) => mark.time >= start && mark.time <= end),
        MOST_MARKS,
      ),
    shades: chart.shades?.map((shade) => ({
      ...shade,
      spans: spread(
        shade.spans.filter((one) => one.to > start && one.from <= end),
        points,
      ),
    })),
  };
}

const orders = new WeakMap<TableBlock, Lru<Row[]>>();

const isBlank = (cell: Cell) => cell === null || Number.isNaN(cell);

/** Blanks go last either way. */
function sortRows(rows: Row[], column: number, descending: boolean): Row[] {
  return rows.toSorted(({ cells: first }, { cells: second }) => {
    const [a, b] = [first[column] ?? null, second[column] ?? null];
    if (isBlank(a) || isBlank(b)) return Number(isBlank(a)) - Number(isBlank(b));
    return (Number(a! > b!) - Number(a! < b!)) * (descending ? -1 : 1);
  });
}

function pageTable(table: TableBlock, { tables = {} }: SectionQuery): TableBlock {
  if (table.exportOnly)
    return {
      kind: "table",
      id: table.id,
      title: table.title,
      note: table.note,
      columns: table.columns,
      exportOnly: true,
      rows: [],
    };
  const { sort, offset: asked = 0 } = Object.hasOwn(tables, table.id) ? tables[table.id] : {};
  const sorted = remember(orders, table, () => new Lru<Row[]>(1));
  const rows = sort
    ? sorted.obtain(JSON.stringify(sort), () => sortRows(table.rows, sort.column, sort.descending))
    : table.rows;
  if (rows.length <= PAGE_ROWS) return { ...table, rows };
  const offset = asked < rows.length ? asked : Math.floor((rows.length - 1) / PAGE_ROWS) * PAGE_ROWS;
  return { ...table, rows: rows.slice(offset, offset + PAGE_ROWS), page: { offset, total: rows.length } };
}

export function fitBlock(block: Block, query: SectionQuery): Block {
  if (block.kind === "time-chart") return thinChart(block, query);
  return block.kind === "table" ? pageTable(block, query) : block;
}
