// The browser host. Any page that the user visits can aim requests at loopback, so the API needs
// this launch's token and this server's Origin, and checking Host defeats DNS rebinding.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { type IncomingMessage, type Server, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { Problem } from "#engine/problem";
import type { Pipe } from "../api/channel.ts";
import { readAsset } from "./assets.ts";

const LOOPBACK = "127.0.0.1";
const MAX_MESSAGE_BYTES = 16 * 2 ** 20;

export interface ServeOptions {
  connect: (pipe: Pipe) => { close(): void };
  rendererDir: string;
  /** By default, any that is free. */
  port?: number;
}

export interface Serving {
  url: string;
  close(): Promise<void>;
}

export async function serve({ connect, rendererDir, port = 0 }: ServeOptions): Promise<Serving> {
  const server = createServer();
  const address = await listen(server, port);
  const token = randomBytes(24).toString("base64url");
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  server.on("request", async (request, response) => {
    if (request.headers.host !== address.host) {
      response.writeHead(403).end(`Anchorfold answers only at ${address.origin}`);
    } else if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { allow: "GET, HEAD" }).end();
    } else {
      const { status, headers, body } = await readAsset(rendererDir, (request.url ?? "").split("?")[0]);
      response.writeHead(status, headers).end(body);
    }
  });

  server.on("upgrade", (request, socket, head) => {
    if (mayCallApi(request, address, token)) {
      sockets.handleUpgrade(request, socket, head, (client) => attach(client, connect));
    } else {
      socket.on("error", () => socket.destroy());
      socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
    }
  });

  return {
    // A fragment is never sent in a request or a Referer.
    url: `${address.origin}/#token=${token}`,
    async close() {
      const closing = [server, ...sockets.clients].map((part) => once(part, "close"));
      server.close();
      server.closeAllConnections();
      for (const client of sockets.clients) client.terminate();
      await Promise.all(closing);
    },
  };
}

async function listen(server: Server, port: number): Promise<URL> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "EADDRINUSE" ? "another program is using it" : message;
    throw new Problem(
      "port",
      `Cannot serve on port ${port}: ${cause}. Name another with --port, or leave that out to take a free one.`,
    );
  }
  return new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);
}

function mayCallApi({ headers, url = "" }: IncomingMessage, address: URL, token: string): boolean {
  const given = Buffer.from(url);
  const expected = Buffer.from(`/api?token=${token}`);
  return (
    headers.host === address.host &&
    headers.origin === address.origin &&
    given.length === expected.length &&
    timingSafeEqual(given, expected)
  );
}

function attach(client: WebSocket, connect: ServeOptions["connect"]): void {
  const refuse = () => client.close(1007, "Not a message of Anchorfold's API");
  const session = connect({
    send: (bytes) => client.send(bytes),
    onMessage: (listener: (bytes: Uint8Array) => unknown) =>
      client.on("message", async (bytes: Buffer) => {
        try {
          await listener(bytes);
        } catch {
          refuse();
        }
      }),
  });
  // ws has already begun to close with the right code. With no listener, the error would end the process.
  client.on("error", () => {});
  client.on("close", () => session.close());
}
