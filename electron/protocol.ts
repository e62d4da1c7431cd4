import { protocol } from "electron";
import { readAsset } from "#host/server/assets";

export const HOME = "app://bundle/";

/** By protocol and host, since Node gives every app:// URL the origin "null". */
export function isOwn(address: string | undefined): boolean {
  const url = URL.parse(address ?? "");
  return url?.protocol === "app:" && url.host === "bundle";
}

/** Before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: "app", privileges: { standard: true, secure: true } }]);
}

/** Once it is ready. */
export function serveRenderer(rendererDir: string): void {
  protocol.handle("app", async ({ url }) => {
    if (!isOwn(url)) return new Response(null, { status: 404 });
    const { body, ...head } = await readAsset(rendererDir, new URL(url).pathname);
    return new Response(body, head);
  });
}
