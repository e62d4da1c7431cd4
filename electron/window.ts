import { BrowserWindow, app, dialog, session } from "electron";
import { isOwn } from "./protocol.ts";

const permitted = (permission: string) => permission === "clipboard-sanitized-write";

/** A hidden window that can show nothing but the app, and is granted nothing but writing to the clipboard. */
export function createWindow(preload: string): BrowserWindow {
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler((_contents, permission) => permitted(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permitted(permission)),
  );
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);

  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    show: false,
    webPreferences: {
      preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  const contents = window.webContents;
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.on("will-navigate", (event) => {
    if (!isOwn(event.url)) event.preventDefault();
  });
  contents.on("render-process-gone", (_event, { reason }) => {
    if (reason === "clean-exit") return;
    const choice = dialog.showMessageBoxSync({
      type: "error",
      message: `Anchorfold's window stopped (${reason}).`,
      detail: "Your circuits and the ledger are kept in the workspace.",
      buttons: ["Reload", "Quit"],
      cancelId: 1,
    });
    if (choice === 0) contents.reload();
    else app.quit();
  });
  return window;
}
