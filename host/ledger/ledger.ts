import { Problem } from "#engine/problem";
import { sha256 } from "../digest.ts";
import type { Database } from "../workspace/database.ts";
import type { Body, Entry } from "./entries.ts";
import { Markets } from "./markets.ts";

interface Row {
  seq: number;
  at: number;
  body: string;
  hash: string;
}

const linkOf = (previous: string, { seq, at, body }: Omit<Row, "hash">) =>
  sha256(`${previous}\n${seq}\n${at}\n${body}`);

const broken = (cause: string) =>
  new Problem(
    "ledger-broken",
    `The ledger has been tampered with or damaged: ${cause}. Nothing can be run, committed or revealed on it. Restore the workspace from a backup, or start another with --workspace.`,
  );

/** The workspace's record of all that was seen, tried, committed and revealed. Each row hashes the one before. */
export class Ledger {
  readonly entries: Entry[] = [];
  readonly markets = new Markets();
  head = "";
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  ofKind<Kind extends Body["kind"]>(kind: Kind): Entry<Extract<Body, { kind: Kind }>>[] {
    return this.entries.filter((entry): entry is Entry<Extract<Body, { kind: Kind }>> => entry.kind === kind);
  }

  /** The rows after one, checked against the chain and against the stored head, which shows a cut tail. */
  private readAfter(seq: number, hash: string): Row[] {
    const [rows, head] = this.database.transaction(
      () =>
        [
          this.database.prepare<[number], Row>("SELECT * FROM ledger WHERE seq > ? ORDER BY seq").all(seq),
          this.database.prepare<[], Pick<Row, "seq" | "hash">>("SELECT * FROM ledger_head").get(),
        ] as const,
    )();
    for (const row of rows) {
      if (row.seq !== ++seq) throw broken(`entry ${seq} is missing`);
      if (row.hash !== (hash = linkOf(hash, row))) throw broken(`entry ${seq} does not match its hash`);
    }
    if (head?.seq !== seq || head.hash !== hash) throw broken(`it should not end at entry ${seq}`);
    return rows;
  }

  /** Takes in what this or another process has added. */
  sync(): void {
    for (const { seq, at, body, hash } of this.readAfter(this.entries.length, this.head)) {
      this.apply({ ...JSON.parse(body), seq, at });
      this.head = hash;
    }
  }

  /** Checks every row again, not only the new ones. */
  audit(): void {
    this.readAfter(0, "");
    this.sync();
  }

  /** Decides and appends with every other process held off. The entry is on disk when this returns. */
  write<Result>(decide: (append: (body: Body) => void) => Result): Result {
    const transaction = this.database.transaction(() => {
      this.sync();
      return decide((body) => {
        const row = { seq: this.entries.length + 1, at: Date.now(), body: JSON.stringify(body) };
        const hash = linkOf(this.head, row);
        this.database.prepare("INSERT INTO ledger VALUES (:seq, :at, :body, :hash)").run({ ...row, hash });
        this.database.prepare("UPDATE ledger_head SET seq = ?, hash = ?").run(row.seq, hash);
      });
    });
    const result = transaction.immediate();
    this.sync();
    return result;
  }

  private apply(entry: Entry): void {
    this.entries.push(entry);
    if (entry.kind === "series") for (const record of entry.series) this.markets.add(record);
    if (entry.kind === "seen") for (const view of entry.views) this.markets.see(view, entry.anchor);
    if (entry.kind !== "revealed" && entry.kind !== "traded-on") return;
    const reveal = entry.kind === "revealed" ? entry.seq : entry.reveal;
    for (const { series, span } of entry.opened) this.markets.of(series).revealed.push({ ...span, reveal });
  }
}
