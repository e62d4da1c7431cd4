import { basename } from "node:path";
import type { FileLayout, ReadingSettings } from "#engine/market/reading";
import type { RawSeries } from "#engine/market/series";
import { Problem } from "#engine/problem";
import type { BarList } from "./bar-list.ts";
import { masked } from "./cells/numbers.ts";
import { listPriceFiles } from "./files.ts";
import { openFile, type Source } from "./formats/open.ts";
import { findFrame } from "./layout/frame.ts";
import { Layout } from "./layout/layout.ts";

import { type RowFinding, RowReader, type Tally } from "./rows.ts";
import { gatherSymbols } from "./symbols.ts";

export { listPriceFiles, type RowFinding };

export interface Prices {
  /** Ordered by name. */
  series: RawSeries[];
  layouts: FileLayout[];
  findings: RowFinding[];
}

/** It carries as much of the layout as was worked out, so that the user can correct it. */
export class ReadProblem extends Problem {
  readonly layouts: FileLayout[];

  constructor(code: string, message: string, layouts: FileLayout[]) {
    super(code, message);
    this.layouts = layouts;
  }
}

function holdsTable({ table }: Source): boolean {
  try {
    return findFrame(table).columns.some(({ cells }) => cells.length > 1);
  } catch {
    return false;
  }
}

/** Of a workbook, the first sheet with prices. Notes and charts often come before it. */
function chooseSheet(sources: Source[], findings: RowFinding[]): Source[] {
  if (sources.length < 2 || sources[0].sheet === undefined) return sources;
  const [chosen = sources[0], ...others] = sources.filter(holdsTable);
  if (others.length) {
    const message = `${chosen.file}: only the sheet "${chosen.sheet}" was read. Set "sheet" to read another, such as "${others[0].sheet}".`;
    findings.push({ code: "other-sheets", level: "warning", message });
  }
  return [chosen];
}

/** Hundreds of files may share a fault. The earliest of each kind speaks for them. */
function earliestOfEachKind(findings: RowFinding[]): RowFinding[] {
  const latestFirst = findings.toReversed().sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  return [...new Map(latestFirst.map((finding) => [finding.code, finding])).values()].sort((a, b) =>
    a.code < b.code ? -1 : 1,
  );
}

/** Reads files and folders of prices, holdout and all. Nothing but `series` holds a price. */
export async function readPrices(
  paths: string[],
  settings: ReadingSettings,
  progress?: (fraction: number) => void,
): Promise<Prices> {
  const layouts: Layout[] = [];
  const described = (): FileLayout[] => layouts.map((layout) => layout.describe());
  const findings: RowFinding[] = [];
  const lists: [string, BarList][] = [];
  const tally: Tally = { bars: 0, values: 0 };
  let current = "";

  async function readSource(
    source: Source,
    isAlone: boolean,
    report: (fraction: number) => void,
  ): Promise<void> {
    const layout = new Layout(source, settings);
    layouts.push(layout);
    layout.choose(isAlone);
    const plan = layout.plan();
    for (const times of new Set(plan.bars.map((bar) => bar.times))) {
      await times.settle(source.table, plan.frame.firstRow);
      if (!times.possibleZone) continue;
      const message = `${source.file}: its bars keep their time of day in UTC, which is midnight in ${times.possibleZone}. If they stand for calendar days there, set "timeZone" to it, or they will not line up with other daily prices.`;
      findings.push({ code: "local-midnights", level: "info", message });
    }
    const reader = new RowReader(source, plan, tally);
    await source.table.scan((row) => reader.read(row), report);
    if (reader.lists.size === 0)
      throw new Problem(
        "no-table",
        'No row has both a date and a closing price. Check the roles in "columns".',
      );
    for (const entry of reader.lists) lists.push(entry);
    findings.push(...reader.findings);
    if (plan.guess) {
      const message = `${source.file}: ${plan.guess}. Check that, or set "columns".`;
      findings.push({ code: "columns-guessed", level: "warning", message });
    }
  }

  try {
    const files = await listPriceFiles(paths);
    for (const [done, path] of files.entries()) {
      current = basename(path);
      const sources = chooseSheet(await openFile(path, settings), findings);
      for (const [part, source] of sources.entries()) {
        current = source.file;
        const report = (fraction: number): void =>
          progress?.((done + (part + fraction) / sources.length) / files.length);
        await readSource(source, files.length * sources.length === 1, report);
      }
    }
    current = "";
    const series = gatherSymbols(lists, findings);
    progress?.(1);
    return { series, layouts: described(), findings: earliestOfEachKind(findings) };
  } catch (error) {
    if (error instanceof Problem)
      throw new ReadProblem(
        error.code,
        current ? `${current}: ${error.message}` : error.message,
        described(),
      );
    if (!current) throw error;
    // A library's own message may quote the file, and so a price.
    const cause = masked(error instanceof Error ? error.message : String(error));
    throw new ReadProblem(
      "unreadable-file",
      `${current}: It cannot be opened, or is damaged (${cause}). Export it again.`,
      described(),
    );
  }
}
