import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from "node:crypto";
import type { Stamp } from "#nodes/holdout";
import { canonicalJson, sha256 } from "../digest.ts";
import type { Database } from "../workspace/database.ts";

type Signing = Pick<Stamp, "publicKey" | "signer" | "signature">;

function privateKeyOf(database: Database): KeyObject {
  const held = database.prepare<[], string>("SELECT pem FROM signing_key").pluck();
  if (held.get() === undefined) {
    const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
    database.prepare("INSERT OR IGNORE INTO signing_key VALUES (1, ?)").run(pem);
  }
  return createPrivateKey(held.get()!);
}

export const signerOf = (publicKey: string): string =>
  sha256(Buffer.from(publicKey, "base64"))
    .slice(0, 32)
    .replace(/.{4}\B/g, "$&-");

/** The workspace's Ed25519 key is made on first use. */
export function identityOf(database: Database): Omit<Signing, "signature"> {
  const der = createPublicKey(privateKeyOf(database)).export({ type: "spki", format: "der" });
  const publicKey = der.toString("base64");
  return { publicKey, signer: signerOf(publicKey) };
}

export function signStamp(database: Database, content: Omit<Stamp, keyof Signing>): Stamp {
  const signed = { ...content, ...identityOf(database) };
  const signature = sign(null, Buffer.from(canonicalJson(signed)), privateKeyOf(database));
  return { ...signed, signature: signature.toString("base64") };
}

/** It covers every other field, whatever their order or spacing in the file. */
export function isSigned({ signature, ...signed }: Signing): boolean {
  const bytes = Buffer.from(signature, "base64");
  // Decoding forgives stray characters, so an edited signature could give the same bytes.
  if (bytes.toString("base64") !== signature) return false;
  try {
    const key = createPublicKey({
      key: Buffer.from(signed.publicKey, "base64"),
      type: "spki",
      format: "der",
    });
    return (
      key.asymmetricKeyType === "ed25519" && verify(null, Buffer.from(canonicalJson(signed)), key, bytes)
    );
  } catch {
    return false;
  }
}
