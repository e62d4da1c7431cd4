import fc from "fast-check";
import { expect, test } from "vitest";
import type { TableBlock, TimeChartBlock } from "#engine/view/blocks";
import { fitBlock, thinChart } from "#host/api/thin";

const chartOf = (values: Float64Array): TimeChartBlock => ({
  kind: "time-chart",
  title: "",
  unit: "number",
  time: values.map((_, bar) => bar),
  lines: [{ label: "", values }],
  candles: { open: values, high: values, low: values, close: values },
});

test("thinning keeps both ends, the peak and the trough, within the points asked for", () => {
  const columns = fc.float64Array({ minLength: 1, maxLength: 400, size: "max", min: 1, max: 9, noNaN: true });
  fc.assert(
    fc.property(columns, fc.integer({ min: 4, max: 60 }), (values, points) => {
      const { time, lines, candles, extent } = thinChart(chartOf(values), { points });
      const outline = (high, low) => [Math.max(...high), Math.min(...low), high[0], high.at(-1)];
      expect(outline(lines[0].values, lines[0].values)).toEqual(outline(values, values));
      expect(outline(candles!.high, candles!.low)).toEqual(outline(values, values));
      expect(time.length).toBeLessThanOrEqual(points);
      expect(time.every((at, point) => point === 0 || at > time[point - 1])).toBe(true);
      expect(extent).toEqual({ from: 0, to: values.length - 1 });
    }),
    { seed: 1 },
  );
});

test("a zoom gives every bar in it and one beyond each end, with only its own marks and shades", () => {
  const marks = [5, 50, 95].map((time) => ({ time, price: 1, kind: "buy" as const }));
  const shades = [
    {
      label: "",
      spans: [
        { from: 0, to: 10 },
        { from: 40, to: 60 },
      ],
    },
  ];
  const chart = { ...chartOf(new Float64Array(100).fill(NaN)), marks, shades };
  const zoomed = thinChart(chart, { span: { from: 49, to: 52 }, points: 10 });
  expect([...zoomed.time]).toEqual([48, 49, 50, 51, 52]);
  expect(zoomed).toMatchObject({
    marks: [marks[1]],
    shades: [{ spans: [{ from: 40, to: 60 }] }],
    extent: { from: 0, to: 99 },
  });
  expect(thinChart(chart, { points: 10 }).lines[0].values.every(Number.isNaN)).toBe(true);
  expect([...thinChart(chart, { span: { from: 500, to: 600 } }).time]).toEqual([99]);
});

test("a table is sorted whole, with blanks last, and then paged", () => {
  const rows = Array.from({ length: 450 }, (_, row) => ({ cells: [row === 7 ? null : row] }));
  const table: TableBlock = {
    kind: "table",
    id: "trades",
    title: "",
    columns: [{ label: "", unit: "count" }],
    rows,
  };
  const page = (offset: number) =>
    fitBlock(table, { tables: { trades: { sort: { column: 0, descending: true }, offset } } }) as TableBlock;
  expect([page(0).rows.length, page(0).rows[0].cells, page(0).page]).toEqual([
    200,
    [449],
    { offset: 0, total: 450 },
  ]);
  expect(page(9999).rows.slice(-2)).toEqual([{ cells: [0] }, { cells: [null] }]);
  expect(fitBlock({ ...table, exportOnly: true }, {})).toMatchObject({ rows: [] });
});
