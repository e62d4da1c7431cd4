// Electron's main-process module, as far as the shell uses it. It throws where Electron would,
// and also where Electron would silently do the wrong thing: on a call made too early or too late.
import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import type { BrowserWindowConstructorOptions, MenuItemConstructorOptions } from "electron";

const ACCELERATOR =
  /^((CommandOrControl|Alt|Shift)\+)*([A-Z0-9.,/?=[\]-]|F\d\d?|Enter|Delete|Backspace|Escape|Space|Home)$/;

export type Item = MenuItemConstructorOptions & { submenu?: Item[] };
export const flatten = (items: Item[]): Item[] =>
  items.flatMap((item) => [item, ...flatten(item.submenu ?? [])]);

export function standIn({ firstInstance = true } = {}) {
  const seen = {
    ready: false,
    locked: false,
    exitCode: null as number | null,
    paths: new Map<string, string>(),
    schemes: new Map<string, Electron.Privileges | undefined>(),
    handlers: new Map<string, (request: Request) => Promise<Response>>(),
    windows: [] as BrowserWindow[],
    menu: [] as Item[],
    dialogs: [] as string[],
    spellChecker: true,
    checkPermission: null as ((contents: null, permission: string) => boolean) | null,
    requestPermission: null as
      | ((contents: null, permission: string, answer: (yes: boolean) => void) => void)
      | null,
  };
  const early = (call: string) => assert(!seen.ready, `${call} must come before ready`);
  const late = (call: string) => assert(seen.ready, `${call} must come after ready`);
  const ready = new Promise<void>((resolve) => setImmediate(() => ((seen.ready = true), resolve())));

  const app = Object.assign(new EventEmitter(), {
    whenReady: () => ready,
    setPath(name: string, path: string) {
      early("setPath");
      assert(!seen.locked, "the lock belongs to the folder that was set when it was taken");
      assert(existsSync(path), "setPath needs a folder that exists");
      seen.paths.set(name, path);
    },
    requestSingleInstanceLock: () => (early("requestSingleInstanceLock"), (seen.locked = firstInstance)),
    quit() {
      if (seen.exitCode !== null) return;
      seen.exitCode = 0;
      seen.windows.forEach((window) => window.close());
      app.emit("will-quit");
    },
    exit: (code: number) => void (seen.exitCode = code),
  });
  const ipcMain = new EventEmitter();

  class WebContents extends EventEmitter {
    /** The page's end of IPC. Each load has a new one. */
    page = new EventEmitter();
    destroyed = false;
    reloads = 0;
    openWindow?: () => { action: string };
    isDestroyed = () => this.destroyed;
    reload = () => this.reloads++;
    setWindowOpenHandler = (handler: () => { action: string }) => void (this.openWindow = handler);
    send(channel: string, ...values: unknown[]) {
      assert(!this.destroyed, "Object has been destroyed");
      const copies = structuredClone(values);
      setImmediate(() => this.page.emit(channel, { sender: "ipcRenderer" }, ...copies));
    }
  }

  class BrowserWindow {
    readonly webContents = new WebContents();
    readonly options: BrowserWindowConstructorOptions;
    url = "";
    state = "hidden";

    constructor(options: BrowserWindowConstructorOptions) {
      late("new BrowserWindow");
      assert(seen.locked, "only the first instance may open a window");
      assert(existsSync(options.webPreferences?.preload ?? ""), "the preload must exist");
      this.options = options;
      seen.windows.push(this);
    }
    async loadURL(url: string) {
      const scheme = new URL(url).protocol.slice(0, -1);
      assert(seen.schemes.get(scheme)?.standard, "only a standard scheme resolves relative addresses");
      assert(seen.checkPermission && seen.requestPermission, "with no handlers, every permission is granted");
      assert(
        this.webContents.openWindow && this.webContents.listenerCount("will-navigate"),
        "the page is unguarded",
      );
      assert(ipcMain.eventNames().length > 0, "the page's first message would be lost");
      assert((await seen.handlers.get(scheme)?.(new Request(url)))?.ok, `ERR_FAILED loading ${url}`);
      this.url = url;
    }
    show = () => void (this.state = "shown");
    isMinimized = () => this.state === "minimized";
    restore = this.show;
    focus = () => this.state === "shown" && (this.state = "focused");
    close() {
      if (this.webContents.destroyed) return;
      this.webContents.destroyed = true;
      this.webContents.emit("destroyed");
      app.emit("window-all-closed");
    }
  }

  const electron = {
    app,
    ipcMain,
    BrowserWindow,
    protocol: {
      registerSchemesAsPrivileged(schemes: Electron.CustomScheme[]) {
        early("registerSchemesAsPrivileged");
        assert(seen.schemes.size === 0, "schemes can be registered only once");
        for (const { scheme, privileges } of schemes) seen.schemes.set(scheme, privileges);
      },
      handle: (scheme, handler) => void (late("protocol.handle"), seen.handlers.set(scheme, handler)),
    },
    session: {
      get defaultSession() {
        late("session.defaultSession");
        return {
          setPermissionCheckHandler: (handler) => void (seen.checkPermission = handler),
          setPermissionRequestHandler: (handler) => void (seen.requestPermission = handler),
          setSpellCheckerEnabled: (on: boolean) => void (seen.spellChecker = on),
        };
      },
    },
    Menu: {
      buildFromTemplate(template: Item[]) {
        for (const { accelerator, role, click } of flatten(template)) {
          if (accelerator) assert.match(accelerator, ACCELERATOR);
          assert(!(role && click), "an item with a role ignores its click");
        }
        return template;
      },
      setApplicationMenu: (menu: Item[]) => void (late("setApplicationMenu"), (seen.menu = menu)),
    },
    dialog: {
      showErrorBox: (title: string, text: string) =>
        void (late("a dialog"), seen.dialogs.push(`${title}: ${text}`)),
      showMessageBoxSync: ({ message }) => (late("a dialog"), seen.dialogs.push(message), 0),
    },
  };
  return { electron, seen };
}
