// The renderer's files, served alike over loopback and over the desktop's app:// protocol.
import { readFile } from "node:fs/promises";
import { join } from "node:path";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // CodeMirror and React Flow set styles inline.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const TYPES = new Map([
  ["html", "text/html; charset=utf-8"],
  ["js", "text/javascript; charset=utf-8"],
  ["css", "text/css; charset=utf-8"],
  ["svg", "image/svg+xml"],
]);

export interface Asset {
  status: number;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer> | string;
}

const NOT_FOUND: Asset = { status: 404, headers: { "content-type": "text/plain" }, body: "Not found" };

export async function readAsset(rendererDir: string, path: string): Promise<Asset> {
  // The folder is flat, so only a plain name is looked up, and no path can lead out of it.
  const [, name, extension] = /^\/([\w-]+\.(\w+))$/.exec(path === "/" ? "/index.html" : path) ?? [];
  const type = TYPES.get(extension);
  if (!type) return NOT_FOUND;
  const body = await readFile(join(rendererDir, name)).catch(() => null);
  if (!body) return NOT_FOUND;
  const headers = {
    "content-type": type,
    "content-security-policy": CONTENT_SECURITY_POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
  };
  return { status: 200, headers, body };
}
