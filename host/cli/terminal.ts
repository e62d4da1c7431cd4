// Blocks as plain text.
import { styleText } from "node:util";
import type { Finding } from "#engine/problem";
import {
  type Block,
  type TableBlock,
  type Tone,
  type VerdictBlock,
  OUTCOME_TONES,
} from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";

const MOST_ROWS = 40;
const WIDTH = 110;
const COLOURS: Partial<Record<Tone, Style>> = { good: "green", warning: "yellow", bad: "red" };

type Style = "bold" | "dim" | "green" | "yellow" | "red";

/** Users' text must not move the cursor, recolour the terminal or turn the line around. */
export const plain = (text: string): string =>
  text.replace(/\s*[\p{Cc}\u202a-\u202e\u2066-\u2069]+\s*/gu, " ");

const isColoured = process.stdout.isTTY && process.stdout.hasColors();

export const styled = (text: string, style?: Style): string =>
  style && isColoured ? styleText(style, plain(text)) : plain(text);

export function paragraph(text: string, style?: Style): string[] {
  const lines = plain(text).match(new RegExp(`\\S(?:.{0,${WIDTH - 6}}(?=\\s|$)|\\S*)`, "g")) ?? [];
  return lines.map((line) => styled(line.trimEnd(), style));
}

export const indent = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

/** Columns of text, each as wide as its widest cell. */
export function grid(rows: string[][], isRight: (column: number) => boolean = () => false): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    isRight(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}

function tableLines({ title, columns, rows }: TableBlock): string[] {
  const shown = rows
    .slice(0, MOST_ROWS)
    .map(({ cells }) => columns.map(({ unit }, column) => format(cells[column] ?? null, unit)));
  const [header, ...body] = grid(
    [columns.map(({ label }) => label), ...shown],
    (column) => !["text", "time"].includes(columns[column].unit),
  );
  const more = rows.length > MOST_ROWS ? [`and ${plural(rows.length - MOST_ROWS, "more row")}`] : [];
  return [
    styled(title, "bold"),
    ...indent([isColoured ? styleText("dim", header) : header, ...body, ...more]),
  ];
}

function verdictLines({ outcome, sentence, checks }: VerdictBlock): string[] {
  const rows = checks.map((check) => [
    check.passed ? "pass" : check.decides ? "FAIL" : "note",
    check.label,
    check.figure,
    check.threshold,
  ]);
  return [
    styled(`Verdict: ${outcome}`, COLOURS[OUTCOME_TONES[outcome]]),
    ...indent([...paragraph(sentence), ...grid(rows)]),
  ];
}

/** Charts are left to the app and the report. */
export function blockLines(block: Block): string[] {
  switch (block.kind) {
    case "text":
      return paragraph(block.text, block.tone && COLOURS[block.tone]);
    case "figures":
      return [
        styled(block.title, "bold"),
        ...indent(grid(block.figures.map(({ label, value, unit }) => [label, format(value, unit)]))),
      ];
    case "table":
      return block.exportOnly ? [] : tableLines(block);
    case "verdict":
      return verdictLines(block);
    default:
      return [];
  }
}

export const findingLines = ({ level, message }: Finding): string[] =>
  level === "warning" ? paragraph(`Warning: ${message}`, "yellow") : paragraph(`Note: ${message}`, "dim");

/** Groups of lines with a blank one between them. */
export const spaced = (groups: string[][]): string[] =>
  groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));

const BAR_CELLS = 24;

/** One line on standard error, redrawn in place. It is silent unless that is a terminal. */
export function progressBar(stream: Pick<NodeJS.WriteStream, "isTTY" | "write"> = process.stderr) {
  const draw = (text: string) => stream.isTTY && stream.write(`\r\u001b[K${text}`);
  let drawnAt = -Infinity;
  return {
    show(label: string, fraction: number): void {
      if (performance.now() - drawnAt < 80) return;
      drawnAt = performance.now();
      const bar = "█".repeat(Math.round(Math.min(1, fraction) * BAR_CELLS)).padEnd(BAR_CELLS, "░");
      draw(`${bar} ${Math.floor(fraction * 100)}% ${plain(label).slice(0, 40)}`);
    },
    clear: (): void => void draw(""),
  };
}
