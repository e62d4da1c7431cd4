import type { Download } from "#host/api/types";

const KEPT_MS = 60_000;

export function saveFile({ name, type, bytes }: Download): void {
  const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
