import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import { Problem } from "#engine/problem";

export type Database = Sqlite.Database;

export interface Schema {
  file: string;
  pageBytes: number;
  /** The database's version is how many of these it has had. Only ever add to the end. */
  migrations: string[];
}

const BUSY_MILLISECONDS = 60_000;

function connect(file: string, readonly: boolean): Database {
  // better-sqlite3 13 is built for Node-API 10, and crashes Node 20.
  const name = Number(process.versions.napi) >= 10 ? "better-sqlite3" : "better-sqlite3-node20";
  const Driver: typeof Sqlite = createRequire(import.meta.url)(name);
  return new Driver(file, { readonly, timeout: BUSY_MILLISECONDS });
}

export const damaged = (where: string, cause: string): Problem =>
  new Problem(
    "workspace-damaged",
    `The workspace at ${where} is damaged (${cause}), and has been left as it is. Restore its folder from a backup, or start another with --workspace.`,
  );

const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

/** Puts a fault of SQLite or of the disk into words. Any other error is given back as it is. */
export function explainStorage(error: unknown, folder: string): unknown {
  if (!(error instanceof Error)) return error;
  if (/^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(codeOf(error))) return damaged(folder, error.message);
  if (!/^(SQLITE_|E[A-Z]+$)/.test(codeOf(error))) return error;
  return new Problem(
    "workspace-unusable",
    `The workspace at ${folder} cannot be used (${error.message}). It must be a writable folder with free space. Mend that, or choose another with --workspace.`,
  );
}

const versionOf = (database: Database) => database.pragma("user_version", { simple: true }) as number;

/** Gives the file's version, 0 if there is none. One that is damaged or newer is refused, and not changed. */
export function inspect(folder: string, { file, migrations }: Schema, thorough: boolean): number {
  const path = join(folder, file);
  if (!existsSync(path)) return 0;
  let database: Database | undefined;
  try {
    // On closing, a writer would fold a standing log into the file, and a reader would leave a new log behind.
    database = connect(path, existsSync(`${path}-wal`));
    if (versionOf(database) > migrations.length) {
      throw new Problem(
        "workspace-newer",
        `The workspace at ${folder} was made by a newer Anchorfold, and has been left as it is. Update Anchorfold, or choose another with --workspace.`,
      );
    }
    database.prepare("SELECT count(*) FROM sqlite_master").get();
    if (thorough && database.pragma("quick_check(1)", { simple: true }) !== "ok") {
      throw damaged(folder, `${file} fails SQLite's integrity check`);
    }
    return versionOf(database);
  } catch (error) {
    throw explainStorage(error, folder);
  } finally {
    database?.close();
  }
}

/** SQLite does not wait for this lock, so two processes that make one workspace must take turns. */
function useWriteAheadLog(database: Database): void {
  for (let attempt = 0; ; attempt++) {
    try {
      database.pragma("journal_mode = WAL");
      return;
    } catch (error) {
      if (!codeOf(error).startsWith("SQLITE_BUSY") || attempt === 500) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

/** Makes it on first use and brings it up to date. Every commit is on disk before it returns. */
export function openDatabase(folder: string, { file, pageBytes, migrations }: Schema): Database {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const database = connect(join(folder, file), false);
    database.pragma(`page_size = ${pageBytes}`);
    useWriteAheadLog(database);
    database.pragma("synchronous = FULL");
    database.pragma("fullfsync = ON");
    const migrate = database.transaction(() => {
      for (const script of migrations.slice(versionOf(database))) database.exec(script);
      database.pragma(`user_version = ${migrations.length}`);
    });
    if (versionOf(database) < migrations.length) migrate.immediate();
    return database;
  } catch (error) {
    throw explainStorage(error, folder);
  }
}
