import { resolve } from "node:path";
import type { Compute } from "#engine/tasks";
import { Ledger } from "../ledger/ledger.ts";
import { Trials } from "../ledger/trials.ts";
import { Library } from "../vault/library.ts";
import type { Pool } from "../pool/pool.ts";
import { Vault } from "../vault/vault.ts";
import { Circuits } from "./circuits.ts";
import { type Database, damaged, inspect, openDatabase } from "./database.ts";
import { PRICES, RECORDS } from "./schemas.ts";

export interface Workspace {
  folder: string;
  database: Database;
  compute: Compute;
  circuits: Circuits;
  ledger: Ledger;
  trials: Trials;
  vault: Vault;
  library: Library;
}

/** `mayBlock` keeps work on prices in this thread, which is quicker where there is no window to freeze. */
export function openWorkspace(path: string, compute: Pool, mayBlock = false): Workspace {
  const folder = resolve(path);
  // Prices are stored only once there is a ledger. Starting a new one beside them would quietly undo every seal.
  const hasPrices = inspect(folder, PRICES, false) > 0;
  if (inspect(folder, RECORDS, true) === 0 && hasPrices)
    throw damaged(folder, `${RECORDS.file} is missing or empty`);
  const database = openDatabase(folder, RECORDS);
  const ledger = new Ledger(database);
  const vault = new Vault(folder, ledger, compute, mayBlock);
  return {
    folder,
    database,
    compute,
    ledger,
    vault,
    circuits: new Circuits(database),
    trials: new Trials(ledger, compute),
    library: new Library(database, ledger, vault),
  };
}
