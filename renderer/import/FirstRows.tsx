import { format } from "#engine/view/format";
import type { ImportPreview } from "#host/api/types";
import { columnWriter } from "../results/cells.ts";

const COLUMNS = { open: "Open", high: "High", low: "Low", close: "Close", volume: "Volume" } as const;

export function FirstRows({ rows }: { rows: NonNullable<ImportPreview["rows"]> }) {
  const columns = (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).filter((name) =>
    rows.some((row) => Number.isFinite(row[name])),
  );
  const writers = columns.map((name) =>
    columnWriter(
      rows.map((row) => row[name]),
      "number",
    ),
  );
  const severalSymbols = rows.some((row) => row.symbol !== rows[0].symbol);
  return (
    <div className="import-rows" tabIndex={0}>
      <table className="data-table" aria-label="First visible rows">
        <thead>
          <tr>
            {severalSymbols && <th>Symbol</th>}
            <th>Time (UTC)</th>
            {columns.map((name) => (
              <th key={name} data-unit="number">
                {COLUMNS[name]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {severalSymbols && <td>{row.symbol}</td>}
              <td>{format(row.time, "time")}</td>
              {columns.map((name, at) => (
                <td key={name} data-unit="number">
                  {writers[at](row[name])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
