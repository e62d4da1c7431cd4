import { mergeSpans } from "#engine/market/spans";
import type { Span } from "#engine/market/time";
import type { StoredSymbol } from "../vault/dataset.ts";
import type { SeriesRecord, View } from "./entries.ts";

/** One market's history, shared by every copy of it. */
export interface Lineage {
  /** The number of its first series. */
  id: number;
  seen: Span[];
  revealed: (Span & { reveal: number })[];
  /** The earliest time that any view left sealed. Bars from there on need consent, unless they are known. */
  standingSeal: number;
  /** The furthest anchor so far, or the end of the data where an anchor lay beyond it. */
  furthest: number;
}

/** The dates whose prices have been shown, in either way. */
export const knownSpans = ({ seen, revealed }: Lineage): Span[] => [...seen, ...revealed];

export const isNew = (lineage: Lineage): boolean => lineage.standingSeal === Infinity;

/** What the ledger's entries add up to, for each market. */
export class Markets {
  readonly series: SeriesRecord[] = [];
  private readonly ids = new Map<string, number>();
  private lineages: Lineage[] = [];

  /** -1 for a series that has not been entered. */
  idOf(hash: string): number {
    return this.ids.get(hash) ?? -1;
  }

  of(id: number): Lineage {
    return this.lineages[id];
  }

  /** For each symbol, the one among the others that is the same market at the same bar size, if all pair off. */
  counterparts<Other extends StoredSymbol>(symbols: StoredSymbol[], others: Other[]): Other[] | undefined {
    if (symbols.length !== others.length) return undefined;
    const kindOf = ({ hash }: StoredSymbol) =>
      `${this.of(this.idOf(hash)).id} ${this.series[this.idOf(hash)].barLength}`;
    const left = new Map(others.map((other) => [other, kindOf(other)]));
    const paired: Other[] = [];
    for (const symbol of symbols) {
      const kind = kindOf(symbol);
      const alike = others.filter((other) => left.get(other) === kind);
      const other = alike.find(({ name }) => name === symbol.name) ?? alike.at(0);
      if (!other) return undefined;
      left.delete(other);
      paired.push(other);
    }
    return paired;
  }

  add(record: SeriesRecord): void {
    const id = this.series.push(record) - 1;
    this.ids.set(record.hash, id);
    const bridged = [...new Set(record.same.map((other) => this.of(other)))];
    const lineage = {
      id: Math.min(id, ...bridged.map((one) => one.id)),
      seen: mergeSpans(bridged.flatMap((one) => one.seen)),
      revealed: bridged.flatMap((one) => one.revealed),
      standingSeal: Math.min(...bridged.map((one) => one.standingSeal)),
      furthest: Math.max(...bridged.map((one) => one.furthest)),
    };
    if (bridged.length > 0)
      this.lineages = this.lineages.map((one) => (bridged.includes(one) ? lineage : one));
    this.lineages.push(lineage);
  }

  see({ series, seen, sealed }: View, anchor: number): void {
    const lineage = this.of(series);
    if (sealed || isNew(lineage)) lineage.standingSeal = Math.min(lineage.standingSeal, anchor);
    lineage.furthest = Math.max(lineage.furthest, seen && !sealed ? seen.to : anchor);
    if (seen) lineage.seen = mergeSpans([...lineage.seen, seen]);
  }
}
