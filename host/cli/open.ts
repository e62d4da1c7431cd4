import { join } from "node:path";
import { openHost } from "../host.ts";
import { launchBrowser } from "../server/launch.ts";
import { serve } from "../server/server.ts";
import { type Options, type Output, WORKER_FILE } from "./output.ts";

/** The server goes on after this returns, until the process is told to stop. */
export async function openCommand(
  circuitFile: string | undefined,
  { workspace, port, launch }: Options & { port?: number; launch: boolean },
): Promise<Output> {
  const host = openHost({ workspace, workerFile: WORKER_FILE, circuitFile });
  const rendererDir = join(import.meta.dirname, "renderer");
  const server = await serve({ connect: host.connect, rendererDir, port }).catch((error: unknown) => {
    host.close();
    throw error;
  });
  const stop = () =>
    void server
      .close()
      .then(() => host.close())
      .finally(() => process.exit());
  process.once("SIGINT", stop).once("SIGTERM", stop);
  const { url } = server;
  if (launch) launchBrowser(url);
  return { json: { url }, lines: () => [`Anchorfold is at ${url}`, "Press Ctrl+C to stop it."] };
}
