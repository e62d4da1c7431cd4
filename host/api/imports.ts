// Files on their way into the library. Until an anchor is set, only dates and counts are told.
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { appendFile, mkdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import type { ReadingSettings } from "#engine/market/reading";
import { countBefore } from "#engine/market/time";
import { Problem, toFault } from "#engine/problem";
import { formatTime } from "#engine/view/format";
import { listPriceFiles } from "../import/read.ts";
import { isNew } from "../ledger/markets.ts";
import { defaultAnchor, parseAnchor, recordView, sealMap, spendOf } from "../seal/anchor.ts";
import { refuseSpend } from "../seal/refusal.ts";
import { type Dataset, type DatedSymbol, visibleFindings } from "../vault/dataset.ts";
import type { Reading } from "../vault/read-files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { HostApi, HostEvents, ImportPreview, MarketSummary } from "./types.ts";

const PREVIEW_ROWS = 5;
const PREVIEW_SYMBOLS = 3;

async function summarise({ vault, ledger }: Workspace, { name, symbols }: Dataset) {
  const dated = await vault.date(symbols);
  const { markets } = ledger;
  const market: MarketSummary = {
    ...sealMap(
      markets,
      dated.map(({ id }) => id),
    ),
    name,
    symbols: dated.map(({ name: symbol, bars, time }) => ({
      name: symbol,
      bars,
      first: time[0],
      last: time[bars - 1],
    })),
    anchor: defaultAnchor(markets, dated, () => vault.calendar(dated)),
    known: dated.some(({ id }) => !isNew(markets.of(id))),
  };
  return { dated, market };
}

async function firstRows(
  { vault }: Workspace,
  symbols: DatedSymbol[],
  anchor: number,
): Promise<ImportPreview["rows"]> {
  const shown = symbols.filter(({ time }) => time[0] < anchor).slice(0, PREVIEW_SYMBOLS);
  const cuts = shown.map((symbol) =>
    vault.cut([symbol], { adjust: false }, Math.min(anchor, symbol.time[PREVIEW_ROWS] ?? anchor)),
  );
  return (await Promise.all(cuts)).flatMap(
    ({
      market: {
        series: [{ name, time, open, high, low, close, volume }],
      },
    }) =>
      Array.from(time, (at, bar) => {
        const of = (column?: Float64Array) => column?.[bar] ?? NaN;
        return {
          symbol: name,
          time: at,
          open: of(open),
          high: of(high),
          low: of(low),
          close: close[bar],
          volume: of(volume),
        };
      }),
  );
}

/** `circuitFolder` gives what the open circuit's `file` settings are relative to, if anything. */
export function importHandlers(
  workspace: Workspace,
  events: HostEvents,
  circuitFolder: () => string | undefined,
) {
  const { vault, ledger, library } = workspace;
  const staged = new Map<string, { root: string; folder: string; downloaded: boolean }>();
  const progress = (fraction: number) => events.importProgress(fraction);
  let download = new AbortController();

  function cancelDownload(): void {
    download.abort(new Problem("cancelled", "The download was cancelled."));
  }

  function begin(downloaded: boolean): string {
    const [id, root] = [randomUUID(), mkdtempSync(join(tmpdir(), "anchorfold-import-"))];
    // Several files are named after their folder.
    staged.set(id, { root, folder: join(root, "Imported files"), downloaded });
    return id;
  }

  function stagedAs(id: string) {
    const found = staged.get(id);
    if (!found) throw new Problem("no-import", "That import is over. Choose the file again.");
    return found;
  }

  async function discardImport(id: string): Promise<void> {
    const root = staged.get(id)?.root;
    staged.delete(id);
    if (root) rmSync(root, { recursive: true, force: true });
  }

  async function read(id: string, reading: ReadingSettings): Promise<Reading & { names: string[] }> {
    const { folder } = stagedAs(id);
    try {
      const files = await listPriceFiles([folder]);
      return {
        ...(await vault.read(files, reading, progress)),
        names: files.map((file) => relative(folder, file)),
      };
    } catch (error) {
      return { error: toFault(error), layouts: [], names: [] };
    }
  }

  const handlers = {
    discardImport,
    cancelDownload,

    async stageFile(importId, name, bytes) {
      const id = importId ?? begin(false);
      const parts = name.split(/[\\/]/).filter((part) => !["", ".", ".."].includes(part));
      if (parts.length === 0) throw new Problem("bad-name", `"${name}" is not the name of a file.`);
      const path = join(stagedAs(id).folder, ...parts);
      await mkdir(dirname(path), { recursive: true });
      await appendFile(path, bytes);
      return id;
    },

    async stageDownload(request) {
      cancelDownload();
      const { signal } = (download = new AbortController());
      const { downloadCandles } = await import("../import/binance.ts");
      const id = begin(true);
      const { folder } = stagedAs(id);
      try {
        await mkdir(folder);
        await downloadCandles(request, {
          folder,
          baseUrl: process.env.ANCHORFOLD_BINANCE_URL,
          progress,
          signal,
        });
        return id;
      } catch (error) {
        await discardImport(id);
        throw signal.aborted ? signal.reason : error;
      }
    },

    async previewImport(id, reading, typed) {
      const result = await read(id, reading);
      if ("error" in result) return { layouts: result.layouts, error: result.error, findings: [] };
      const { dataset } = result;
      const { dated, market } = await summarise(workspace, dataset);
      const preview = { layouts: dataset.layouts, market, findings: visibleFindings(dataset, -Infinity) };
      if (typed === null) return preview;
      const anchor = parseAnchor(typed);
      const calendar = vault.calendar(dated);
      const sealedBars = calendar.length - countBefore(calendar, anchor);
      const spend = spendOf(ledger.markets, dated, anchor);
      if (spend) return { ...preview, sealedBars, spend };
      // The user may yet choose an earlier anchor, so nothing is told of the bars that are sealed by default.
      const findings = visibleFindings(dataset, Math.min(anchor, market.anchor));
      return { ...preview, sealedBars, findings, rows: await firstRows(workspace, dated, anchor) };
    },

    async finishImport(id, reading, typed) {
      const anchor = parseAnchor(typed);
      const result = await read(id, reading);
      if ("error" in result) throw new Problem(result.error.code, result.error.message);
      const { dataset, names } = result;
      const { dated, market } = await summarise(workspace, dataset);
      if (market.first >= anchor && !market.known) {
        throw new Problem(
          "no-visible-bars",
          `The prices start on ${formatTime(market.first)}. Choose an anchor after that.`,
        );
      }
      const spend = recordView(ledger, dated, anchor, false);
      if (spend) throw refuseSpend(spend, "import at that date and then move the anchor on the timeline");
      const shelved = await library.shelve(dataset);
      // The names let an exported circuit run beside its files, but must not point at other files of those names.
      const folder = circuitFolder();
      const named =
        !stagedAs(id).downloaded && !(folder && names.some((name) => existsSync(join(folder, name))));
      const file = named ? { file: names.length === 1 ? names[0] : names } : {};
      await discardImport(id);
      return {
        settings: { market: shelved.id, ...file, ...reading },
        findings: [...visibleFindings(dataset, anchor), ...shelved.findings],
      };
    },

    async listMarkets() {
      ledger.sync();
      const markets = [];
      for (const { id, importedAt, dataset } of library.list()) {
        const { dated, market } = await summarise(workspace, dataset);
        const series = dated.map((symbol) => symbol.id);
        await workspace.trials.prepare(series);
        markets.push({ ...market, id, importedAt, trials: workspace.trials.count(series) });
      }
      return markets;
    },
  } satisfies Partial<HostApi>;

  function close(): void {
    cancelDownload();
    for (const id of staged.keys()) void discardImport(id);
  }

  return { handlers, close };
}
