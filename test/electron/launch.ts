// Runs the built bundles on the stand-in, with the real host behind them.
import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction, runInNewContext } from "node:vm";
import { expect, onTestFinished } from "vitest";
import type { Pipe } from "#host/api/channel";
import { DIST, ROOT } from "../../build/paths.ts";
import { scratchFolder } from "../support/scratch.ts";
import { standIn } from "./stand-in.ts";

interface Launch {
  platform?: string;
  workspace?: string;
  words?: string[];
  firstInstance?: boolean;
  /** The dist folder of a packaged app. */
  packaged?: string;
}

export async function launch(options: Launch = {}) {
  const { platform = "linux", workspace = scratchFolder(), words = [], firstInstance, packaged } = options;
  const { electron, seen } = standIn({ firstInstance });
  const dist = packaged ?? DIST;
  const file = join(dist, "main.cjs");
  const nodeRequire = createRequire(file);
  const printed: string[] = [];
  const argv = [
    "electron",
    "--a-chromium-switch",
    ...(packaged ? [] : [ROOT]),
    "--workspace",
    workspace,
    ...words,
  ];
  const overrides = { argv, platform, defaultApp: packaged ? undefined : true };
  const scope = {
    require: (name: string) => (name === "electron" ? electron : nodeRequire(name)),
    process: new Proxy(process, { get: (real, key) => (key in overrides ? overrides : real)[key] }),
    console: { ...console, log: (line: string) => printed.push(line) },
    module: { exports: {} },
    __dirname: dist,
    __filename: file,
  };
  compileFunction(readFileSync(file, "utf8"), Object.keys(scope))(...Object.values(scope));
  onTestFinished(() => electron.app.quit());
  await expect.poll(() => printed.length > 0 || seen.exitCode !== null, { timeout: 20_000 }).toBe(true);
  const [window] = seen.windows;

  /** Runs the preload as a sandbox does, with no module but Electron's and none of Node's globals. */
  function loadPage(url = window.url): Pipe {
    const page = (window.webContents.page = new EventEmitter());
    const event = { sender: window.webContents, senderFrame: { url } };
    const world: Record<string, Pipe> = {};
    const modules = {
      contextBridge: { exposeInMainWorld: (name: string, api: Pipe) => (world[name] = api) },
      ipcRenderer: {
        on: page.on.bind(page),
        send: (channel: string, ...values: unknown[]) =>
          void electron.ipcMain.emit(channel, event, ...structuredClone(values)),
      },
    };
    runInNewContext(readFileSync(window.options.webPreferences!.preload!, "utf8"), {
      require: (name: string) => (expect(name).toBe("electron"), modules),
    });
    expect(Object.keys(world)).toEqual(["anchorfold"]);
    return world.anchorfold;
  }
  return { app: electron.app, seen, window, workspace, printed, loadPage };
}
