import { randomBytes } from "node:crypto";
import type { Finding } from "#engine/problem";
import type { Ledger } from "../ledger/ledger.ts";
import type { Database } from "../workspace/database.ts";
import { type Dataset, type StoredSymbol, stored } from "./dataset.ts";
import type { Vault } from "./vault.ts";

export interface LibraryEntry {
  id: string;
  importedAt: number;
  dataset: Dataset;
}

/** The markets that the workspace holds, and what was last read from each path. */
export class Library {
  private readonly database: Database;
  private readonly ledger: Ledger;
  private readonly vault: Vault;

  constructor(database: Database, ledger: Ledger, vault: Vault) {
    this.database = database;
    this.ledger = ledger;
    this.vault = vault;
  }

  list(): LibraryEntry[] {
    const query = "SELECT id, imported_at AS importedAt, dataset FROM library ORDER BY imported_at DESC";
    const rows = this.database.prepare<[], { id: string; importedAt: number; dataset: string }>(query).all();
    return rows.map((row) => ({ ...row, dataset: JSON.parse(row.dataset) }));
  }

  private dataset(query: string, key: string): Dataset | undefined {
    const text = this.database.prepare<[string], string>(query).pluck().get(key);
    return text === undefined ? undefined : JSON.parse(text);
  }

  get(id: string): Dataset | undefined {
    return this.dataset("SELECT dataset FROM library WHERE id = ?", id);
  }

  lastRead(source: string): Dataset | undefined {
    return this.dataset("SELECT dataset FROM last_reads WHERE source = ?", source);
  }

  /** Keeps what a circuit's files held, so that the circuit still runs after they have moved. */
  async keepRead(source: string, dataset: Dataset): Promise<void> {
    const text = JSON.stringify(dataset);
    if (JSON.stringify(this.lastRead(source)) === text) return;
    await this.shelve(dataset);
    this.database.prepare("REPLACE INTO last_reads VALUES (?, ?)").run(source, text);
  }

  /** Extends the entry that the dataset continues, or else makes a new one. */
  async shelve(dataset: Dataset): Promise<{ id: string; findings: Finding[] }> {
    await this.vault.date(dataset.symbols);
    const findings: Finding[] = [];
    for (const { id, dataset: held } of this.list()) {
      const pairs = this.pair(held.symbols, dataset.symbols);
      if (!pairs) continue;
      if (pairs.every(([kept, newer]) => kept.hash === newer.hash)) return { id, findings: [] };
      const symbols = await this.vault.extend(pairs);
      if (symbols) {
        await this.vault.date(symbols);
        this.put(id, { ...held, symbols });
        const message = `These bars continue "${held.name}" in the library, so that market now holds them too.`;
        return { id, findings: [{ code: "market-extended", level: "info", message }] };
      }
      const message = `This is the same market as "${held.name}" in the library, but its history or its columns differ. It is kept as its own entry, under the same seal, and circuits on the earlier one are unchanged.`;
      findings[0] ??= { code: "history-revised", level: "warning", message };
    }
    const id = randomBytes(6).toString("hex");
    this.put(id, dataset);
    return { id, findings };
  }

  private put(id: string, dataset: Dataset): void {
    this.database
      .prepare("REPLACE INTO library VALUES (?, ?, ?)")
      .run(id, JSON.stringify(dataset), Date.now());
  }

  private pair(held: StoredSymbol[], newer: StoredSymbol[]): [StoredSymbol, StoredSymbol][] | undefined {
    return this.ledger.markets.counterparts(held, newer)?.map((other, index) => [held[index], stored(other)]);
  }
}
