import {
  type Block,
  type Cell,
  type Column,
  type Figure,
  type TableBlock,
  type Verdict,
  OUTCOME_TONES,
} from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";
import { plot, timeChart } from "./chart.ts";
import { heatMap } from "./heat-map.ts";
import { type Content, html, type Markup } from "./markup.ts";

/** A longer table is for a spreadsheet, not for paper. */
/** A table too long to print whole gives a page of itself at most. */
const MOST_ROWS = 100;
const EXCERPT_ROWS = 25;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const callout = (tone: string, text: string, heading?: string): Markup =>
  html`<div class="callout ${tone}">
    ${heading && html`<strong>${heading}</strong>`}
    <p>${text}</p>
  </div>`;

/** Help is shown where it says why a figure is missing, or where `explained` asks for it. */
export const cards = (figures: Figure[], explained = false): Markup =>
  html`<dl class="cards ${explained && "summary"}">
    ${figures.map(
      ({ label, value, unit, tone, help }) =>
        html`<div title="${help}">
          <dt>${label}</dt>
          <dd class="${tone}">${format(value, unit)}</dd>
          ${help && (explained || value === null) && html`<dd class="note">${help}</dd>`}
        </div>`,
    )}
  </dl>`;

function table({ columns, rows, page }: TableBlock): Markup {
  const shown = rows.length > MOST_ROWS ? rows.slice(0, EXCERPT_ROWS) : rows;
  const total = page?.total ?? rows.length;
  const largest = columns.map((_, at) =>
    Math.max(...shown.map(({ cells }) => Math.abs(Number(cells[at]) || 0))),
  );
  const alignment = ({ unit }: Column): string =>
    unit === "text" ? "" : unit === "time" ? "tight" : "number";
  const shade = (cell: Cell, at: number): Content =>
    columns[at].shaded &&
    typeof cell === "number" &&
    Math.abs(cell) > 0 && [cell > 0 ? "gain" : "loss", Math.abs(cell) > largest[at] / 2 && " large"];
  return html`<div class="scroll">
      <table class="${columns.length > 8 && "wide"}">
        <thead>
          <tr>
            ${columns.map((column) => html`<th class="${alignment(column)} ${column.tone}" title="${column.help}">${column.label}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${shown.map(
            ({ cells }) =>
              html`<tr>
                ${cells.map((cell, at) => html`<td class="${alignment(columns[at])} ${shade(cell, at)}">${format(cell, columns[at].unit)}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${total > shown.length && html`<p class="note">The first ${shown.length} of ${plural(total, "row")}. The CSV export has them all.</p>`}`;
}

export function verdict({ outcome, sentence, checks }: Verdict): Markup {
  const group = (decides: boolean, heading: string): Content => {
    const some = checks.filter((check) => check.decides === decides);
    const mark = (passed: boolean): Markup =>
      html`<td class="tight ${passed ? "good" : decides ? "bad" : "warning"}">
        ${passed ? "✓ Pass" : decides ? "✕ Fail" : "! Caution"}
      </td>`;
    return (
      some.length > 0 &&
      html`<thead>
          <tr>
            <th colspan="2">${heading}</th>
            <th>Figure</th>
            <th>Threshold</th>
          </tr>
        </thead>
        <tbody>
          ${some.map(
            ({ passed, label, meaning, figure, threshold }) =>
              html`<tr>
                ${mark(passed)}
                <th>
                  ${label}
                  <div class="note">${meaning}</div>
                </th>
                <td class="tight">${figure}</td>
                <td>${threshold}</td>
              </tr>`,
          )}
        </tbody>`
    );
  };
  return html`${callout(OUTCOME_TONES[outcome], sentence, capitalised(outcome))}
    <table>
      ${group(true, "Checks that decide it")}${group(false, "Checks that qualify it")}
    </table>`;
}

export function renderBlock(block: Block): Content {
  if (block.kind === "verdict") return verdict(block);
  if (block.kind === "text") return block.tone ? callout(block.tone, block.text) : html`<p>${block.text}</p>`;
  const figure = (body: Markup, { tone = "", long = false } = {}): Markup =>
    html`<figure class="${long && "long"}">
      <figcaption class="${tone}">
        ${block.title}${block.note && html`<span class="note">${block.note}</span>`}
      </figcaption>
      ${body}
    </figure>`;
  switch (block.kind) {
    case "figures":
      return figure(cards(block.figures), { tone: block.tone });
    case "table":
      return !block.exportOnly && figure(table(block), { long: block.rows.length > 15 });
    case "time-chart":
      return figure(timeChart(block));
    case "plot":
      return figure(plot(block));
    case "heat-map":
      return figure(heatMap(block));
  }
}
