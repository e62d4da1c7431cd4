import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { useState } from "react";
import type { Span } from "#engine/market/time";
import type { Row, TableBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import type { SectionQuery } from "#host/api/types";
import { cssColour } from "../charts/colours.ts";
import { columnWriter, tinter } from "./cells.ts";
import type { Picked } from "./PickedRow.tsx";
import "./Table.css";

/** Up to this many rows, a table scrolls with the panel and not within itself. */
const SHORT_TABLE = 25;

type TableQuery = NonNullable<SectionQuery["tables"]>[string];

export interface TableActions {
  queries: Record<string, TableQuery>;
  ask(id: string, query: TableQuery): void;
  save(id: string): void;
  showSpan(span: Span, row: Picked, chosen?: Record<string, string>): void;
}

interface Props {
  block: TableBlock;
  actions: TableActions;
}

function Pager({ block: { page, rows }, turn }: { block: TableBlock; turn: (offset: number) => void }) {
  // The host chooses the length of a page, and only the last may be shorter.
  const [length, setLength] = useState(rows.length);
  if (rows.length > length) setLength(rows.length);
  if (!page || page.total <= rows.length) return null;
  const end = page.offset + rows.length;
  return (
    <>
      <span className="muted">
        {format(page.offset + 1, "count")}–{format(end, "count")} of {format(page.total, "count")}
      </span>
      <button
        className="quiet icon small"
        aria-label="Previous page"
        disabled={page.offset === 0}
        onClick={() => turn(Math.max(0, page.offset - length))}
      >
        <ChevronLeft />
      </button>
      <button
        className="quiet icon small"
        aria-label="Next page"
        disabled={end >= page.total}
        onClick={() => turn(end)}
      >
        <ChevronRight />
      </button>
    </>
  );
}

export function ExportButton({ block, actions }: Props) {
  return (
    <button className="small" title={block.note} onClick={() => actions.save(block.id)}>
      <Download /> {block.title} as CSV
    </button>
  );
}

export function Table({ block, actions }: Props) {
  const { id, title, note, columns, rows } = block;
  const { sort } = Object.hasOwn(actions.queries, id) ? actions.queries[id] : {};
  const [picked, setPicked] = useState<Span>();
  const tint = tinter(block);
  const writers = columns.map(({ unit }, index) =>
    columnWriter(
      rows.map(({ cells }) => cells[index]),
      unit,
    ),
  );
  const order = sort?.descending ? "descending" : "ascending";

  /** Ascending, descending, then the table's own order again. */
  function sortBy(column: number) {
    if (sort?.column !== column) actions.ask(id, { sort: { column, descending: false } });
    else actions.ask(id, sort.descending ? {} : { sort: { column, descending: true } });
  }

  /** Undefined where that row has no dates to show. */
  function picker(at: number): (() => void) | undefined {
    const { span, cells, chosen }: Partial<Row> = rows[at] ?? {};
    if (!span || !cells) return undefined;
    return () => {
      const written = columns.map(({ label }, index) => ({ label, text: writers[index](cells[index]) }));
      setPicked(span);
      actions.showSpan(span, { cells: written, previous: picker(at - 1), next: picker(at + 1) }, chosen);
    };
  }

  return (
    <div className="table-block" style={{ maxWidth: Math.max(480, 170 * columns.length) }}>
      <div className="table-head">
        <h3 className="block-title">{title}</h3>
        <Pager block={block} turn={(offset) => actions.ask(id, { sort, offset })} />
        <button
          className="quiet small"
          aria-label={`Export ${title} as CSV`}
          onClick={() => actions.save(id)}
        >
          <Download /> CSV
        </button>
      </div>
      <div className="table-scroll" tabIndex={0} data-long={rows.length > SHORT_TABLE || undefined}>
        <table className="data-table" aria-label={title}>
          <thead>
            <tr>
              {columns.map(({ label, unit, tone, help }, index) => (
                <th
                  key={index}
                  scope="col"
                  data-unit={unit}
                  aria-sort={sort?.column === index ? order : undefined}
                >
                  <button
                    title={help}
                    style={{ color: tone && cssColour(tone) }}
                    onClick={() => sortBy(index)}
                  >
                    {label || <span className="visually-hidden">Name</span>}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells, span }, at) => (
              <tr
                key={at}
                data-zooms={span && ""}
                aria-current={(span && span.from === picked?.from && span.to === picked.to) || undefined}
                onClick={picker(at)}
              >
                {cells.map((cell, index) => {
                  const { unit } = columns[index];
                  const text = writers[index](cell);
                  return (
                    <td key={index} data-unit={unit} style={{ backgroundColor: tint(cell, index) }}>
                      {span && index === 0 ? <button title="Show on the chart">{text}</button> : text}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p className="block-note">None.</p>}
      {note && <p className="block-note">{note}</p>}
    </div>
  );
}
