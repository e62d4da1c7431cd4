import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { type Pipe, openChannel } from "#host/api/channel";
import { serve } from "#host/server/server";

const echo = (pipe: Pipe) => pipe.onMessage((bytes) => pipe.send(new Uint8Array(bytes)));

async function start(handle: (pipe: Pipe) => unknown = echo) {
  const folder = mkdtempSync(join(tmpdir(), "anchorfold-server-"));
  const rendererDir = join(folder, "renderer");
  mkdirSync(rendererDir);
  writeFileSync(join(rendererDir, "index.html"), "the page");
  writeFileSync(join(rendererDir, "main.js"), "the script");
  writeFileSync(join(folder, "outside.js"), "not for serving");
  const closed = vi.fn<() => void>();
  const connect = vi.fn<(pipe: Pipe) => { close(): void }>((pipe) => (handle(pipe), { close: closed }));
  const serving = await serve({ connect, rendererDir });
  onTestFinished(async () => {
    await serving.close();
    rmSync(folder, { recursive: true });
  });
  const url = new URL(serving.url);
  const token = url.hash.replace("#token=", "");

  const get = async (path: string, options = {}) => {
    const [response] = await once(request(url.origin, { path, ...options }).end(), "response");
    return {
      status: response.statusCode,
      headers: response.headers,
      body: (await response.toArray()).join(""),
    };
  };
  const dial = async (
    path = `/api?token=${token}`,
    headers: Record<string, string> = { origin: url.origin },
  ) => {
    const socket = new WebSocket(`ws://${url.host}${path}`, { headers });
    await once(socket, "open");
    return socket;
  };
  return { serving, url, token, get, dial, connect, closed, rendererDir };
}

describe("the renderer's files", () => {
  test("come with their types, under a policy that runs no inline or evaluated script", async () => {
    const { get, url } = await start();
    expect(url.hostname).toBe("127.0.0.1");
    const page = await get("/?from=anywhere");
    expect(page).toMatchObject({ status: 200, body: "the page" });
    expect(page.headers["content-security-policy"].split("; ")).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"]),
    );
    expect((await get("/main.js")).headers["content-type"]).toMatch(/^text\/javascript/);
  });

  test.for([
    "/../outside.js",
    "/%2e%2e/outside.js",
    "/..\\outside.js",
    "/absent.js",
    "/main.constructor",
    "//",
  ])("do not include %s", async (path) => expect((await (await start()).get(path)).status).toBe(404));

  test("are refused to another Host, and to a POST", async () => {
    const { get, url } = await start();
    expect((await get("/", { headers: { host: `other.test:${url.port}` } })).status).toBe(403);
    expect((await get("/", { method: "POST" })).status).toBe(405);
  });
});

describe("the API", () => {
  test("carries 16 MB both ways, and ends the session with the socket", async () => {
    const { dial, closed } = await start();
    const socket = await dial();
    const sent = Buffer.alloc(16 * 2 ** 20, 7);
    socket.send(sent);
    const [received] = await once(socket, "message");
    expect(sent.equals(received)).toBe(true);
    expect(closed).not.toHaveBeenCalled();
    socket.close();
    await expect.poll(() => closed).toHaveBeenCalledOnce();
  });

  test("refuses a wrong token, Host or Origin before any session begins", async () => {
    const { dial, connect, token, url } = await start();
    const other = await start();
    const refused = /403/;
    await expect(dial("/api")).rejects.toThrow(refused);
    await expect(dial(`/api?token=${other.token}`)).rejects.toThrow(refused);
    await expect(dial(`/api?token=${token}x`)).rejects.toThrow(refused);
    await expect(dial(undefined, {})).rejects.toThrow(refused);
    await expect(dial(undefined, { origin: "null" })).rejects.toThrow(refused);
    await expect(dial(undefined, { origin: other.url.origin })).rejects.toThrow(refused);
    await expect(dial(undefined, { origin: url.origin, host: `other.test:${url.port}` })).rejects.toThrow(
      refused,
    );
    expect(connect).not.toHaveBeenCalled();
  });

  test.for([
    { what: "too long", bytes: Buffer.alloc(16 * 2 ** 20 + 1), code: 1009 },
    { what: "not a call", bytes: Buffer.from([0x9f, 0x1b]), code: 1007 },
  ])("drops a socket whose message is $what, and goes on serving", async ({ bytes, code }) => {
    const { dial, get } = await start((pipe) => openChannel(pipe, {}));
    const socket = await dial();
    socket.send(bytes);
    expect((await once(socket, "close"))[0]).toBe(code);
    expect((await get("/")).status).toBe(200);
  });
});

test("closing the server ends its sessions first", async () => {
  const { serving, dial, closed } = await start();
  await dial();
  await serving.close();
  expect(closed).toHaveBeenCalledOnce();
});

test("a port in use is named, with the fix", async () => {
  const { url, connect, rendererDir } = await start();
  await expect(serve({ connect, rendererDir, port: Number(url.port) })).rejects.toThrow(
    `Cannot serve on port ${url.port}: another program is using it. Name another with --port`,
  );
});
