// Prices have a file of their own, so that a long import never holds up the ledger or a save.
import type { Schema } from "./database.ts";

export const RECORDS: Schema = {
  file: "workspace.db",
  pageBytes: 4096,
  migrations: [
    `CREATE TABLE ledger (seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL);
     CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger BEGIN SELECT RAISE(ABORT, 'The ledger only grows'); END;
     CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger BEGIN SELECT RAISE(ABORT, 'The ledger only grows'); END;
     CREATE TABLE ledger_head (seq INTEGER NOT NULL, hash TEXT NOT NULL);
     INSERT INTO ledger_head VALUES (0, '');
     CREATE TABLE signing_key (id INTEGER PRIMARY KEY CHECK (id = 1), pem TEXT NOT NULL);
     CREATE TABLE circuits (id TEXT PRIMARY KEY, body TEXT NOT NULL, folder TEXT, saved_at INTEGER NOT NULL, opened_at INTEGER NOT NULL);
     CREATE TABLE runs (id INTEGER PRIMARY KEY, circuit TEXT NOT NULL, at INTEGER NOT NULL, digest TEXT NOT NULL, body TEXT NOT NULL);
     CREATE INDEX runs_by_circuit ON runs (circuit, id);
     CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
     CREATE TABLE library (id TEXT PRIMARY KEY, dataset TEXT NOT NULL, imported_at INTEGER NOT NULL);
     CREATE TABLE last_reads (source TEXT PRIMARY KEY, dataset TEXT NOT NULL);`,
  ],
};

export const PRICES: Schema = {
  file: "prices.db",
  pageBytes: 32_768,
  migrations: [
    `CREATE TABLE series (hash TEXT PRIMARY KEY, bars INTEGER NOT NULL, columns TEXT NOT NULL);
     CREATE TABLE chunks (series TEXT NOT NULL, name TEXT NOT NULL, start INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (series, name, start));
     CREATE TABLE reads (digest TEXT PRIMARY KEY, dataset TEXT NOT NULL);`,
  ],
};
