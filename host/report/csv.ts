import { isoTime } from "#engine/market/time";
import type { Cell, TableBlock, Unit } from "#engine/view/blocks";

function textField(text: string): string {
  // A spreadsheet would run text that begins like a formula. An apostrophe keeps it text.
  const inert = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function field(cell: Cell, unit: Unit): string {
  if (typeof cell === "string") return textField(cell);
  if (cell === null || !Number.isFinite(cell)) return "";
  return unit === "time" ? isoTime(cell) : String(cell);
}

/** Numbers at full precision, with percentages as fractions, and times in ISO 8601. */
export function tableToCsv({ columns, rows }: TableBlock): string {
  const header = columns.map(({ label }) => textField(label)).join();
  const lines = rows.map(({ cells }) => columns.map(({ unit }, at) => field(cells[at], unit)).join());
  return `${[header, ...lines].join("\r\n")}\r\n`;
}
