import { createPrivateKey } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { newBench } from "../support/bench.ts";

export const FIXTURES = join(import.meta.dirname, "fixtures");

const ED25519_PKCS8_PREFIX = "302e020100300506032b657004220420";

/** Its seed is 32 zero bytes, so anyone can sign with it. The dumps leave the key's row out. */
export const THROWAWAY_KEY = createPrivateKey({
  key: Buffer.from(ED25519_PKCS8_PREFIX + "00".repeat(32), "hex"),
  type: "pkcs8",
  format: "der",
}).export({ type: "pkcs8", format: "pem" }) as string;

/** A bench whose workspace is as that release left it. */
export function restore(release: string) {
  const bench = newBench();
  mkdirSync(bench.workspace);
  for (const name of ["workspace", "prices"])
    bench.sql(readFileSync(join(FIXTURES, release, `${name}.sql`), "utf8"), `${name}.db`);
  bench.sql(`INSERT INTO signing_key VALUES (1, '${THROWAWAY_KEY}')`);
  return bench;
}
