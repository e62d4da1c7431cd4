import type { RawSeries } from "#engine/market/series";
import type { BarList } from "./bar-list.ts";
import { stemOf } from "./files.ts";
import { mergeBars } from "./merge.ts";
import type { RowFinding } from "./rows.ts";

const DATED_ENDING = /(?<=\p{L}.*)(?:[-_ ]+(?:19|20)\d\d(?:[-_.]?\d\d){0,2})*(?: ?\(\d+\))?$/u;

/** Files that differ only by a date or a copy's number, such as BTC-2024-01 and BTC-2024-02, are one symbol. */
function symbolsOfFiles(files: string[]): Map<string, string> {
  const undated = (file: string): string => stemOf(file).replace(DATED_ENDING, "");
  const counts = new Map<string, number>();
  for (const file of new Set(files)) counts.set(undated(file), (counts.get(undated(file)) ?? 0) + 1);
  return new Map(files.map((file) => [file, counts.get(undated(file))! > 1 ? undated(file) : stemOf(file)]));
}

/** They are not merged, since some exchanges tell shares apart by a small letter or a point. */
function similarSymbols(series: RawSeries[]): RowFinding[] {
  const byLetters = new Map<string, string>();
  return series
    .toSorted((a, b) => a.time[0] - b.time[0])
    .flatMap(({ name, time }): RowFinding[] => {
      const letters = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
      const other = byLetters.get(letters);
      if (other === undefined) {
        byLetters.set(letters, name);
        return [];
      }
      const message = `"${other}" and "${name}" were read as two symbols. If they are one, spell it one way.`;
      return [{ code: "similar-symbols", level: "warning", message, time: time[0] }];
    });
}

/** One series for each symbol, ordered by name. A list with no symbol is named after its file. */
export function gatherSymbols(lists: [string, BarList][], findings: RowFinding[]): RawSeries[] {
  const ofFile = symbolsOfFiles(lists.filter(([name]) => name === "").map(([, { file }]) => file));
  const bySymbol = new Map<string, BarList[]>();
  for (const [given, list] of lists) {
    const name = (given || ofFile.get(list.file)!).normalize("NFKC");
    if (!bySymbol.has(name)) bySymbol.set(name, []);
    bySymbol.get(name)!.push(list);
  }
  const merged = [...bySymbol.keys()].sort().map((name) => mergeBars(name, bySymbol.get(name)!));
  const series = merged.map((one) => one.series);
  findings.push(...merged.flatMap((one) => one.findings), ...similarSymbols(series));
  return series;
}
