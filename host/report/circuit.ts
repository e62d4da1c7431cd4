import type { Circuit } from "#engine/graph/circuit";
import { type Content, html, type Markup } from "./markup.ts";

const BOX = { width: 124, height: 42 };
const STRIDE = { x: 160, y: 56 };
const LONGEST_LABEL = 17;

const clipped = (text: string): string =>
  text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;

/** Each node stands one column right of the furthest that feeds it. Saved positions may be far apart, or absent. */
function placesOf({ nodes, edges }: Circuit): Map<string, { x: number; y: number }> {
  const columns = new Map(nodes.map(({ id }) => [id, 0]));
  // No path is longer than the count of nodes, and that also ends the walk round a cycle.
  for (let pass = 0, moved = true; moved && pass < nodes.length; pass++) {
    moved = false;
    for (const { from, to } of edges) {
      const least = Math.min(columns.get(from)! + 1, nodes.length - 1);
      if (!(columns.get(to)! < least)) continue;
      columns.set(to, least);
      moved = true;
    }
  }
  const filled: number[] = [];
  return new Map(
    Array.from(columns, ([id, column]) => {
      filled[column] = (filled[column] ?? -1) + 1;
      return [id, { x: 1 + column * STRIDE.x, y: 1 + filled[column] * STRIDE.y }];
    }),
  );
}

export function diagram(circuit: Circuit, titleOf: (id: string) => string): Markup {
  const places = placesOf(circuit);
  const width = Math.max(4 * STRIDE.x, ...Array.from(places.values(), ({ x }) => x)) + BOX.width + 2;
  const height = Math.max(0, ...Array.from(places.values(), ({ y }) => y)) + BOX.height + 2;
  const wires = circuit.edges.map((edge): Content => {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    if (!from || !to) return null;
    const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x, to.y + BOX.height / 2];
    return html`<path
        class="line benchmark"
        d="M${x1} ${y1}C${x1 + 22} ${y1} ${x2 - 26} ${y2} ${x2 - 5} ${y2}"
      /><path class="solid benchmark" d="M${x2} ${y2}l-6-3.5v7z" />`;
  });
  const boxes = Array.from(
    places,
    ([id, { x, y }]) =>
      html`<g transform="translate(${x} ${y})">
        <rect width="${BOX.width}" height="${BOX.height}" rx="6" fill="#f8f9fb" stroke="#b9bfc9" />
        <text class="strong" x="10" y="18">${clipped(titleOf(id))}</text
        ><text x="10" y="33">${clipped(id)}</text></g
      >`,
  );
  return html`<figure>
    <svg class="diagram" viewBox="0 0 ${width} ${height}" role="img" aria-label="The circuit">
      ${wires}${boxes}
    </svg>
  </figure>`;
}

/** A setting as its file writes it, without the quotes. */
function settingText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(settingText).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  return `{ ${Object.entries(value)
    .map(([name, inner]) => `${name}: ${settingText(inner)}`)
    .join(", ")} }`;
}

export const facts = (rows: [string, Content][]): Markup =>
  html`<table class="facts">
    ${rows.map(
      ([label, value]) =>
        value !== false &&
        html`<tr>
          <th>${label}</th>
          <td>${value}</td>
        </tr>`,
    )}
  </table>`;

export function settingsTable({ nodes, edges }: Circuit, titleOf: (id: string) => string): Markup {
  return facts(
    nodes.map(({ id, settings }) => {
      const lines = Object.entries(settings).map(
        ([name, value]) => html`<code>${name}: ${settingText(value)}</code>`,
      );
      const inputs = edges.filter(({ to }) => to === id).map(({ from }) => from);
      return [
        `${titleOf(id)} · ${id}`,
        [
          lines.length ? lines : "Default settings",
          inputs.length > 1 && html`<div class="note">Fed by ${inputs.join(", ")}</div>`,
        ],
      ];
    }),
  );
}
