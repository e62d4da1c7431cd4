import { addMonths, countBefore } from "#engine/market/time";
import type { Cell, Column, TableBlock } from "#engine/view/blocks";
import { equityOf } from "./curves.ts";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** The table of monthly returns, and every bar's return for export. */
export function returnTables(time: Float64Array, returns: Float64Array): TableBlock[] {
  const equity = equityOf(returns);
  const between = (from: number, months: number): Cell => {
    const [first, end] = [countBefore(time, from), countBefore(time, addMonths(from, months))];
    return first === end ? null : equity[end - 1] / (equity[first - 1] ?? 1) - 1;
  };
  const yearOf = (bar: number) => new Date(time[bar]).getUTCFullYear();
  const rows = Array.from({ length: yearOf(time.length - 1) - yearOf(0) + 1 }, (_, index) => {
    const start = new Date(0).setUTCFullYear(yearOf(0) + index);
    const cells = [
      String(yearOf(0) + index),
      ...MONTHS.map((_name, month) => between(addMonths(start, month), 1)),
      between(start, 12),
    ];
    return { cells, span: { from: start, to: addMonths(start, 12) } };
  });
  const changes = [...MONTHS, "Whole year"].map((label): Column => ({ label, unit: "change", shaded: true }));
  return [
    {
      kind: "table",
      id: "months",
      title: "Monthly returns",
      columns: [{ label: "Year", unit: "text" }, ...changes],
      rows,
    },
    {
      kind: "table",
      id: "returns",
      title: "Returns of every bar",
      exportOnly: true,
      columns: [
        { label: "Time", unit: "time" },
        { label: "Return", unit: "change" },
        { label: "Equity", unit: "multiple" },
      ],
      // A million rows are made only if they are exported.
      get rows() {
        return Array.from(time, (at, bar) => ({ cells: [at, returns[bar], equity[bar]] }));
      },
    },
  ];
}
