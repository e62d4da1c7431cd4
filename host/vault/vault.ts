import { statSync } from "node:fs";
import { Lru } from "#engine/lru";
import type { Market } from "#engine/market/series";
import type { ReadingSettings } from "#engine/market/reading";
import { unionOfTimes } from "#engine/market/union";
import type { Finding } from "#engine/problem";
import type { Compute } from "#engine/tasks";
import { canonicalJson, digestOf } from "../digest.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { remember } from "../memo.ts";
import {
  type Dataset,
  type DatedSymbol,
  type Shaping,
  type StoredSymbol,
  stored,
  totalBars,
} from "./dataset.ts";
import type { Reading } from "./read-files.ts";
import type { Fingerprinted } from "./shape.ts";
import type { vaultTasks } from "./tasks.ts";

type Tasks = typeof vaultTasks;
type Progress = (fraction: number) => void;

export type Cut = Fingerprinted & { findings: Finding[] };

/** What it costs to read a byte of a file, and to load and hash a stored bar, in bar steps. */
const WORK_A_BYTE = 20;
const WORK_A_BAR = 200;
const CUT_BARS_KEPT = 5e6;
const LEAST_CUT_BARS = 50_000;

let originsMade = 0;

/** The way to stored prices. This thread holds their dates, and the bars before an anchor. */
export class Vault {
  private readonly folder: string;
  private readonly ledger: Ledger;
  private readonly compute: Compute<Tasks>;
  private readonly mayBlock: boolean;
  private readonly reads = new Lru<Promise<Reading>>(64);
  private readonly samples = new Lru<Promise<Dataset>>(64);
  private readonly dates = new Lru<Promise<DatedSymbol[]>>(64);
  private readonly cuts = new Lru<Promise<Cut>>(CUT_BARS_KEPT);
  private readonly origins = new Map<string, string>();
  private readonly calendars = new Lru<Float64Array>(16);

  constructor(folder: string, ledger: Ledger, compute: Compute<Tasks>, mayBlock: boolean) {
    this.folder = folder;
    this.ledger = ledger;
    this.compute = compute;
    this.mayBlock = mayBlock;
  }

  private run<Name extends keyof Tasks>(
    name: Name,
    input: Omit<Parameters<Tasks[Name]>[0], "folder">,
    work: number,
    progress?: Progress,
  ) {
    const options = { work: this.mayBlock ? 0 : work, progress };
    return this.compute.run(name, { ...input, folder: this.folder } as Parameters<Tasks[Name]>[0], options);
  }

  read(files: string[], reading: ReadingSettings, progress?: Progress): Promise<Reading> {
    const stats = files.map((file) => statSync(file));
    const key = canonicalJson([
      files,
      reading,
      stats.map(({ size, mtimeMs, ctimeMs }) => [size, mtimeMs, ctimeMs]),
    ]);
    // A small file of any other kind may unpack into a large one.
    const isText = files.every((file) => /\.(csv|tsv|txt)$/i.test(file));
    const work = isText ? stats.reduce((sum, { size }) => sum + size * WORK_A_BYTE, 0) : Infinity;
    return this.reads.obtain(key, () => this.run("importFiles", { files, reading }, work, progress));
  }

  sample(id: string): Promise<Dataset> {
    return this.samples.obtain(id, () => this.run("importSample", { id }, 0));
  }

  /** The symbols with their dates, each entered in the ledger under the market that it is a copy of. */
  date(symbols: StoredSymbol[]): Promise<DatedSymbol[]> {
    return this.dates.obtain(JSON.stringify(symbols), async () => {
      const dates = await this.run("loadDates", { symbols }, (totalBars(symbols) * WORK_A_BAR) / 10);
      const dated = symbols.map((symbol, index) => ({ ...symbol, ...dates[index] }));
      await this.register(dated);
      return dated.map((symbol) => ({ ...symbol, id: this.ledger.markets.idOf(symbol.hash) }));
    });
  }

  private async register(symbols: Omit<DatedSymbol, "id">[]): Promise<void> {
    const { ledger } = this;
    for (ledger.sync(); ;) {
      const unknown = symbols.filter(({ hash }) => ledger.markets.idOf(hash) < 0);
      const fresh = [...new Map(unknown.map((symbol) => [symbol.hash, symbol])).values()];
      if (fresh.length === 0) return;
      const known = ledger.markets.series.map((one, id) => ({
        ...stored(one),
        lineage: ledger.markets.of(id).id,
      }));
      const work = (totalBars([...fresh, ...known]) * WORK_A_BAR) / 10 + fresh.length * known.length * 5000;
      const same =
        known.length > 0 ? await this.run("matchSeries", { fresh: fresh.map(stored), known }, work) : [];
      ledger.write((append) => {
        // Whatever was entered meanwhile has not been compared, so go round again.
        if (ledger.markets.series.length > known.length) return;
        const series = fresh.map((symbol, index) => ({
          ...stored(symbol),
          first: symbol.time[0],
          last: symbol.time[symbol.bars - 1],
          barLength: symbol.barLength,
          same: same[index] ?? [],
        }));
        append({ kind: "series", series });
      });
    }
  }

  /** Every time at which any of them has a bar. */
  calendar(symbols: DatedSymbol[]): Float64Array {
    if (symbols.length === 1) return symbols[0].time;
    return this.calendars.obtain(String(symbols.map(({ id }) => id)), () =>
      unionOfTimes(symbols.map(({ time }) => time)),
    );
  }

  cut(visible: StoredSymbol[], shaping: Shaping, anchor: number): Promise<Cut> {
    const input = { symbols: visible.map(stored), shaping, anchor };
    const bars = totalBars(visible);
    // A counter, since a hash of the whole series would say something of the holdout.
    const origin = remember(this.origins, digestOf([input.symbols, shaping.adjust]), () =>
      String(++originsMade),
    );
    const job = async () => {
      const cut = await this.run("cutMarket", input, bars * WORK_A_BAR);
      return { ...cut, market: { ...cut.market, origin } };
    };
    return this.cuts.obtain(JSON.stringify(input), job, Math.max(bars, LEAST_CUT_BARS));
  }

  extend(pairs: [StoredSymbol, StoredSymbol][]): Promise<StoredSymbol[] | null> {
    return this.run("extendStored", { pairs }, totalBars(pairs.flat()) * WORK_A_BAR);
  }

  /** Reads past the anchor. Call it only for a reveal that the ledger holds. */
  open(
    symbols: StoredSymbol[],
    shaping: Shaping,
    anchor: number,
    newer?: StoredSymbol[],
  ): Promise<{ market: Market; fingerprint: string; revisedBars: number }> {
    return this.run("openMarket", { symbols, shaping, anchor, newer }, totalBars(symbols) * WORK_A_BAR);
  }
}
