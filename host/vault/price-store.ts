import { countBefore } from "#engine/market/time";
import type { RawSeries } from "#engine/market/series";
import { Problem } from "#engine/problem";
import { bytesOf, columnsOf, EXTRA, hashSeries } from "../digest.ts";
import { type Database, damaged, explainStorage, openDatabase } from "../workspace/database.ts";
import { PRICES } from "../workspace/schemas.ts";
import { byName, type Dataset, type StoredSymbol } from "./dataset.ts";

const CHUNK_BARS = 1 << 17;

/** Columns of prices under the hash of their content. Only the vault's tasks open it. */
export class PriceStore {
  private readonly database: Database;
  private readonly folder: string;
  private readonly header;
  private readonly chunks;

  constructor(folder: string) {
    this.folder = folder;
    this.database = openDatabase(folder, PRICES);
    this.header = this.database.prepare<[string], { bars: number; columns: string }>(
      "SELECT bars, columns FROM series WHERE hash = ?",
    );
    this.chunks = this.database.prepare<[string, string, number], { start: number; bytes: Buffer }>(
      "SELECT start, bytes FROM chunks WHERE series = ? AND name = ? AND start < ?",
    );
  }

  put(series: RawSeries[]): StoredSymbol[] {
    const symbols = series.map((one) => ({ name: one.name, hash: hashSeries(one), bars: one.time.length }));
    const addHeader = this.database.prepare("INSERT INTO series VALUES (?, ?, ?)");
    const addChunk = this.database.prepare("INSERT INTO chunks VALUES (?, ?, ?, ?)");
    const write = this.database.transaction(() => {
      for (const [index, { hash, bars }] of symbols.entries()) {
        if (this.header.get(hash)) continue;
        const columns = columnsOf(series[index]);
        addHeader.run(hash, bars, JSON.stringify(columns.map(([name]) => name)));
        for (const [name, column] of columns) {
          for (let start = 0; start < bars; start += CHUNK_BARS) {
            addChunk.run(hash, name, start, bytesOf(column.subarray(start, start + CHUNK_BARS)));
          }
        }
      }
    });
    if (symbols.some(({ hash }) => !this.header.get(hash))) write.immediate();
    return symbols.sort(byName);
  }

  /** On a shared buffer, so that it crosses to another thread with no copy. */
  column(hash: string, name: string, bars: number): Float64Array {
    const target = new Uint8Array(new SharedArrayBuffer(bars * 8));
    let filled = 0;
    for (const { start, bytes } of this.chunks.iterate(hash, name, bars)) {
      const part = bytes.subarray(0, (bars - start) * 8);
      target.set(part, start * 8);
      filled += part.length;
    }
    if (filled !== target.length) throw this.missing();
    return new Float64Array(target.buffer);
  }

  /** The bars that open before `until`, with every column or only those named. */
  get({ name, hash, bars }: StoredSymbol, until = Infinity, only?: string[]): RawSeries {
    const header = this.header.get(hash);
    if (!header) throw this.missing();
    const time = this.column(hash, "time", bars);
    const count = countBefore(time, until);
    const series = { name, extras: new Map() } as RawSeries;
    for (const key of JSON.parse(header.columns) as string[]) {
      if (only && !only.includes(key)) continue;
      const column = key === "time" && count === bars ? time : this.column(hash, key, count);
      if (key.startsWith(EXTRA)) series.extras.set(key.slice(EXTRA.length), column);
      else Object.assign(series, { [key]: column });
    }
    return series;
  }

  /** Every bar, checked against the hash that the ledger holds. */
  getVerified(symbol: StoredSymbol): RawSeries {
    const series = this.get(symbol);
    if (hashSeries(series) !== symbol.hash) throw damaged(this.folder, "stored prices have been altered");
    return series;
  }

  recallRead(digest: string): Dataset | undefined {
    const query = this.database.prepare<[string], string>("SELECT dataset FROM reads WHERE digest = ?");
    const text = query.pluck().get(digest);
    return text === undefined ? undefined : JSON.parse(text);
  }

  keepRead(digest: string, dataset: Dataset): void {
    this.database.prepare("REPLACE INTO reads VALUES (?, ?)").run(digest, JSON.stringify(dataset));
  }

  private missing(): Problem {
    return damaged(this.folder, `${PRICES.file} lacks prices that it should hold`);
  }

  /** Opens the store for one job. */
  static async use<Result>(
    folder: string,
    job: (store: PriceStore) => Result | Promise<Result>,
  ): Promise<Result> {
    let store: PriceStore | undefined;
    try {
      return await job((store = new PriceStore(folder)));
    } catch (error) {
      throw error instanceof Problem ? error : explainStorage(error, folder);
    } finally {
      store?.database.close();
    }
  }
}
