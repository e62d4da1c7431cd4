import { randomUUID } from "node:crypto";
import type { Circuit } from "#engine/graph/circuit";
import { Problem } from "#engine/problem";
import type { CircuitSummary, PastRun } from "../api/types.ts";
import { digestOf } from "../digest.ts";
import type { Database } from "./database.ts";

const MOST_RUNS = 100;
/** Runs closer together than this are steps of one drag, and only the last is kept. */
const ONE_GESTURE = 1000;

/** Saved circuits, their past runs, and the user's preferences. None of it touches the ledger. */
export class Circuits {
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  private value(query: string, ...values: unknown[]): string | undefined {
    return this.database.prepare<unknown[], string>(query).pluck().get(values) ?? undefined;
  }

  list(): CircuitSummary[] {
    return this.database
      .prepare<[], CircuitSummary>(
        `SELECT id, body ->> 'name' AS name, saved_at AS savedAt, json_array_length(body, '$.nodes') AS nodes
         FROM circuits ORDER BY saved_at DESC`,
      )
      .all();
  }

  load(id: string): Circuit {
    const body = this.value("UPDATE circuits SET opened_at = ? WHERE id = ? RETURNING body", Date.now(), id);
    if (!body) throw new Problem("no-circuit", "That circuit is not in this workspace. Open another.");
    return JSON.parse(body);
  }

  lastOpened(): string | undefined {
    return this.value("SELECT id FROM circuits ORDER BY opened_at DESC, rowid DESC");
  }

  /** What the circuit's `file` settings are relative to, if it came from a file. */
  folderOf(id: string): string | undefined {
    return this.value("SELECT folder FROM circuits WHERE id = ?", id);
  }

  save(id: string | null, circuit: Circuit, folder: string | null = null): string {
    const row = { id: id ?? randomUUID(), body: JSON.stringify(circuit), folder, now: Date.now() };
    this.database
      .prepare(
        `INSERT INTO circuits VALUES (:id, :body, :folder, :now, :now)
         ON CONFLICT DO UPDATE SET body = :body, saved_at = :now`,
      )
      .run(row);
    return row.id;
  }

  /** The workspace's copy of a circuit file. Edits to the copy last until the file itself changes. */
  adopt(circuit: Circuit, folder: string): string {
    const id = digestOf([circuit, folder]);
    return this.folderOf(id) === undefined ? this.save(id, circuit, folder) : id;
  }

  delete(id: string): void {
    this.database.transaction(() => {
      this.database.prepare("DELETE FROM circuits WHERE id = ?").run(id);
      this.database.prepare("DELETE FROM runs WHERE circuit = ?").run(id);
    })();
  }

  runs(id: string): PastRun[] {
    const query = "SELECT body FROM runs WHERE circuit = ? ORDER BY id DESC";
    const bodies = this.database.prepare<[string], string>(query).pluck().all(id);
    return bodies.map((body) => JSON.parse(body));
  }

  addRun(id: string, run: PastRun): void {
    const { anchor, edges, nodes } = run.circuit;
    const digest = digestOf([anchor, edges, nodes.map((node) => [node.id, node.type, node.settings])]);
    if (digest === this.value("SELECT digest FROM runs WHERE circuit = ? ORDER BY id DESC", id)) return;
    const prune = this.database.prepare(
      `DELETE FROM runs WHERE circuit = :id AND (at > :since OR id NOT IN
         (SELECT id FROM runs WHERE circuit = :id ORDER BY id DESC LIMIT ${MOST_RUNS - 1}))`,
    );
    const insert = this.database.prepare("INSERT INTO runs (circuit, at, digest, body) VALUES (?, ?, ?, ?)");
    this.database.transaction(() => {
      prune.run({ id, since: run.at - ONE_GESTURE });
      insert.run(id, run.at, digest, JSON.stringify(run));
    })();
  }

  preferences(): Record<string, unknown> {
    const rows = this.database
      .prepare<[], [string, string]>("SELECT name, value FROM preferences")
      .raw()
      .all();
    return Object.fromEntries(rows.map(([name, value]) => [name, JSON.parse(value)]));
  }

  setPreference(name: string, value: unknown): void {
    this.database.prepare("REPLACE INTO preferences VALUES (?, ?)").run(name, JSON.stringify(value ?? null));
  }
}
