// All that touches stored prices, as tasks that can run on a worker. They are given hashes, never prices,
// and only `openMarket` gives back a price from past the anchor.
import { barLengthOf } from "#engine/market/pace";
import { qualityFindings } from "#engine/market/quality";
import type { ReadingSettings } from "#engine/market/reading";
import type { Finding } from "#engine/problem";
import { columnsOf } from "../digest.ts";
import { sameMarket, toProfile } from "../ledger/identity.ts";
import type { Dataset, Shaping, StoredSymbol } from "./dataset.ts";
import { extendSeries } from "./extend.ts";
import { PriceStore } from "./price-store.ts";
import { readFiles } from "./read-files.ts";
import { prepareShared, toMarket } from "./shape.ts";

function task<Input, Result>(
  job: (store: PriceStore, input: Input, progress: (fraction: number) => void) => Result | Promise<Result>,
) {
  return (input: Input & { folder: string }, progress: (fraction: number) => void) =>
    PriceStore.use(input.folder, (store) => job(store, input, progress));
}

interface MarketRequest {
  /** Only those with a bar before the anchor. */
  symbols: StoredSymbol[];
  shaping: Shaping;
  anchor: number;
}

export const vaultTasks = {
  importFiles: task((store, input: { files: string[]; reading: ReadingSettings }, progress) =>
    readFiles(store, input.files, input.reading, progress),
  ),

  importSample: task(async (store, { id }: { id: string }): Promise<Dataset> => {
    const { loadSample } = await import("../samples/index.ts");
    return { name: id, symbols: store.put(loadSample(id)), layouts: [], findings: [] };
  }),

  loadDates: task((store, { symbols }: { symbols: StoredSymbol[] }) =>
    symbols.map(({ hash, bars }) => {
      const time = store.column(hash, "time", bars);
      return { time, barLength: barLengthOf(time) };
    }),
  ),

  /** For each fresh series, the lineages among the known ones that it belongs to. */
  matchSeries: task(
    (store, input: { fresh: StoredSymbol[]; known: (StoredSymbol & { lineage: number })[] }) => {
      const load = (symbol: StoredSymbol) =>
        toProfile(store.get(symbol, Infinity, ["time", "close", "adjustedClose"]));
      const fresh = input.fresh.map(load);
      const found = fresh.map(() => new Set<number>());
      for (const symbol of input.known) {
        const known = load(symbol);
        found.forEach((lineages, index) => {
          if (!lineages.has(symbol.lineage) && sameMarket(fresh[index], known)) lineages.add(symbol.lineage);
        });
      }
      return found.map((lineages) => [...lineages]);
    },
  ),

  /** Each kept series grown by the bars of its newer copy, or null if any pair disagrees. */
  extendStored: task((store, { pairs }: { pairs: [kept: StoredSymbol, newer: StoredSymbol][] }) => {
    const grown = [];
    for (const pair of pairs) {
      const [kept, newer] = pair.map((symbol) => store.get(symbol));
      const [had, has] = [kept, newer].map((series) => String(columnsOf(series).map(([name]) => name)));
      const { series, revised, overlap } = extendSeries(kept, newer, true);
      if (had !== has || revised > 0 || overlap === 0) return null;
      grown.push(series);
    }
    return store.put(grown);
  }),

  cutMarket: task((store, { symbols, shaping, anchor }: MarketRequest) => {
    const visible = symbols.map((symbol) => store.get(symbol, anchor));
    const findings: Finding[] = qualityFindings(visible, shaping.adjust);
    const series = visible.map((raw) => prepareShared(raw, shaping.adjust));
    return { ...toMarket(series, shaping, anchor), findings };
  }),

  /** The whole market, for a reveal that is on record. `newer` copies add their later bars to it. */
  openMarket: task(
    (store, { symbols, shaping, anchor, newer }: MarketRequest & { newer?: StoredSymbol[] }) => {
      let revisedBars = 0;
      const series = symbols.map((symbol, index) => {
        const kept = prepareShared(store.getVerified(symbol), shaping.adjust);
        if (!newer || newer[index].hash === symbol.hash) return kept;
        const grown = extendSeries(kept, prepareShared(store.get(newer[index]), shaping.adjust), false);
        revisedBars += grown.revised;
        return grown.series;
      });
      return { ...toMarket(series, shaping, anchor), revisedBars };
    },
  ),
};
