import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { app, dialog } from "electron";
import { defaultWorkspace, openHost } from "#host/host";
import { bridge } from "./bridge.ts";
import { installMenu } from "./menu.ts";
import { HOME, registerScheme, serveRenderer } from "./protocol.ts";
import { createWindow } from "./window.ts";
import { OPENED } from "./wire.ts";

const DIST = import.meta.dirname;

function readArguments(): { workspace: string; circuitFile?: string } {
  // Not strict, since Chromium's own switches are among them.
  const { values, positionals } = parseArgs({
    args: process.argv.slice(1),
    options: { workspace: { type: "string" } },
    strict: false,
  });
  // Unpackaged, the first word is the app's own folder.
  const file = positionals.at(process.defaultApp ? 1 : 0);
  const workspace = typeof values.workspace === "string" ? resolve(values.workspace) : defaultWorkspace();
  return { workspace, circuitFile: file && resolve(file) };
}

async function start(): Promise<void> {
  const { workspace, circuitFile } = readArguments();
  // The single-instance lock belongs to this folder, so each workspace has one window.
  const profile = join(workspace, "desktop");
  mkdirSync(profile, { recursive: true });
  app.setPath("userData", profile);
  if (!app.requestSingleInstanceLock()) {
    console.log("Anchorfold already has a window on this workspace.");
    return app.quit();
  }
  registerScheme();
  app.on("window-all-closed", () => app.quit());
  await app.whenReady();

  // The worker is packaged beside the archive, as a real file that a thread can load.
  const workerFile = join(DIST.replace(/app\.asar(?=[\\/]dist$)/, "app.asar.unpacked"), "worker.cjs");
  const host = openHost({ workspace, workerFile, circuitFile });
  app.on("will-quit", () => host.close());
  serveRenderer(join(DIST, "renderer"));

  const window = createWindow(join(DIST, "preload.cjs"));
  installMenu(bridge(host, window.webContents));
  app.on("second-instance", () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  await window.loadURL(HOME);
  window.show();
  console.log(OPENED);
}

start().catch(async (error: Error) => {
  // On Linux no dialog can be shown before the app is ready.
  await app.whenReady();
  dialog.showErrorBox("Anchorfold could not start", error.message);
  app.exit(1);
});
