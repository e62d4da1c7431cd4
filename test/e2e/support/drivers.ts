// Two ways to put the app in front of a test: the desktop shell, or a browser on `anchorfold open`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type Page, _electron, chromium } from "playwright-core";
import { CLI, ROOT } from "../../../build/paths.ts";

export interface Look {
  colorScheme: "light" | "dark";
  viewport: { width: number; height: number };
}

export type Watch = (page: Page) => Promise<void>;

export interface Driver {
  /** Starts the host with these arguments, and gives the page that shows it. */
  open(words: string[], env: Record<string, string>): Promise<Page>;
  /** Ends the host. It can be opened again. */
  shut(): Promise<void>;
  dispose(): Promise<void>;
}

/** Starts `anchorfold open`, and waits for the address that it prints. */
export async function startServer(words: string[], env = process.env, cli = CLI) {
  const child = spawn(process.execPath, [cli, "open", "--no-launch", "--json", ...words], { env });
  const exited = once(child, "close");
  let printed = "";
  let complaints = "";
  child.stderr.on("data", (text) => (complaints += text));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (text) => {
      printed += text;
      const found = /"url":\s*"([^"]+)"/.exec(printed);
      if (found) resolve(found[1]);
    });
    void exited.then(() => reject(new Error(`anchorfold open ended early: ${printed}${complaints}`)), reject);
  });
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { url, stop };
}

export async function browserDriver(executablePath: string, look: Look, watch: Watch): Promise<Driver> {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const context = await browser.newContext({ ...look, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await context.newPage();
  await watch(page);
  let server: Awaited<ReturnType<typeof startServer>> | undefined;
  return {
    async open(words, env) {
      await page.goto("about:blank");
      server = await startServer(words, env);
      await page.goto(server.url);
      return page;
    },
    shut: async () => server?.stop(),
    dispose: () => browser.close(),
  };
}

export function electronDriver(executablePath: string, look: Look, watch: Watch): Driver {
  let app: Awaited<ReturnType<typeof _electron.launch>> | undefined;
  return {
    async open(words, env) {
      const { colorScheme, viewport } = look;
      app = await _electron.launch({ executablePath, args: [ROOT, ...words], env, colorScheme });
      const page = await app.firstWindow();
      await watch(page);
      await page.setViewportSize(viewport);
      return page;
    },
    shut: async () => app?.close(),
    dispose: async () => {},
  };
}
