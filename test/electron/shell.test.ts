import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { COMMANDS } from "#host/api/commands";
import { OPENED } from "../../electron/wire.ts";
import { FIVE_DONE, connectAsPage, runFirstCircuit } from "../support/first-circuit.ts";
import { scratchFolder } from "../support/scratch.ts";
import { launch } from "./launch.ts";
import { flatten } from "./stand-in.ts";

describe("start-up", () => {
  test("opens one sandboxed window, opens no port, and runs the first circuit over IPC", async () => {
    const { seen, window, printed, loadPage } = await launch();
    expect(seen.dialogs).toEqual([]);
    expect(printed).toEqual([OPENED]);
    expect(window).toMatchObject({ url: "app://bundle/", state: "shown" });
    expect(window.options.webPreferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    });
    expect(seen.spellChecker).toBe(false);
    expect((await runFirstCircuit(loadPage())).statuses).toEqual(FIVE_DONE);
    expect(process.getActiveResourcesInfo()).not.toContain("TCPServerWrap");
  });

  test("opens the circuit file that is named", async () => {
    const file = join(scratchFolder(), "mine.circuit.json");
    writeFileSync(
      file,
      JSON.stringify({ format: 1, name: "Mine", anchor: "2020-01-01", nodes: [], edges: [] }),
    );
    const { api } = connectAsPage((await launch({ words: [file] })).loadPage());
    expect((await api.loadCircuit((await api.welcome()).circuitId)).name).toBe("Mine");
  });

  test("shows a failure in a dialog, even one from before the app was ready", async () => {
    const workspace = join(scratchFolder(), "a-file");
    writeFileSync(workspace, "mine");
    const { seen } = await launch({ workspace });
    expect(seen).toMatchObject({ exitCode: 1, windows: [], dialogs: [expect.stringContaining(workspace)] });
    expect(readFileSync(workspace, "utf8")).toBe("mine");
  });

  test("a second instance quits, and brings the first to the front", async () => {
    expect((await launch({ firstInstance: false })).seen).toMatchObject({ exitCode: 0, windows: [] });
    const { app, window } = await launch();
    window.state = "minimized";
    app.emit("second-instance");
    expect(window.state).toBe("focused");
  });
});

describe("the page", () => {
  test("is served the renderer's files under the policy, and nothing else", async () => {
    const handle = (await launch()).seen.handlers.get("app")!;
    const script = await handle(new Request("app://bundle/main.js"));
    expect(script.status).toBe(200);
    expect(script.headers.get("content-security-policy")).toContain("script-src 'self';");
    for (const url of ["app://bundle/..%2Fmain.cjs", "app://other/main.js"]) {
      expect((await handle(new Request(url))).status).toBe(404);
    }
  });

  test("cannot leave, open windows, or gain a permission but writing to the clipboard", async () => {
    const { seen, window } = await launch();
    const blocks = (url: string) => {
      const preventDefault = vi.fn<() => void>();
      window.webContents.emit("will-navigate", { url, preventDefault });
      return preventDefault.mock.calls.length > 0;
    };
    expect(["https://bundle/", "file:///prices.csv", "app://other/", "app://bundle/"].map(blocks)).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(window.webContents.openWindow!()).toEqual({ action: "deny" });

    const asked = ["clipboard-sanitized-write", "clipboard-read", "media", "openExternal"];
    const answers: boolean[] = [];
    for (const permission of asked) seen.requestPermission!(null, permission, (yes) => answers.push(yes));
    expect(answers).toEqual([true, false, false, false]);
    expect(asked.map((permission) => seen.checkPermission!(null, permission))).toEqual(answers);
  });

  test("is handed a pipe of bytes, and no way to ipcRenderer", async () => {
    const pipe = (await launch()).loadPage();
    expect(Object.keys(pipe)).toEqual(["send", "onMessage"]);
    const heard = vi.fn<(bytes: Uint8Array) => void>();
    expect(pipe.onMessage(heard)).toBeUndefined();
    await connectAsPage(pipe).api.listCircuits();
    expect(heard.mock.calls).toEqual([[expect.any(Uint8Array)]]);
  });

  test("is not heard from any other address", async () => {
    const { loadPage } = await launch();
    void connectAsPage(loadPage("https://bundle/")).api.setPreference("from", "elsewhere");
    expect((await connectAsPage(loadPage()).api.welcome()).preferences).toEqual({});
  });

  test("gets a fresh session on a reload, and none of the old one's replies", async () => {
    const { loadPage } = await launch();
    const { api } = connectAsPage(loadPage());
    const { circuitId } = await api.welcome();
    void api.evaluate({ circuitId, circuit: await api.loadCircuit(circuitId), heavy: true });
    const pipe = loadPage();
    const heard = vi.fn<(bytes: Uint8Array) => void>();
    pipe.onMessage(heard);
    const fresh = connectAsPage(pipe).api;
    await fresh.listCircuits();
    await fresh.listCircuits();
    expect(heard).toHaveBeenCalledTimes(2);
  });

  test("can be reloaded after a crash", async () => {
    const { seen, window } = await launch();
    window.webContents.emit("render-process-gone", {}, { reason: "oom" });
    expect(seen.dialogs).toEqual([expect.stringContaining("oom")]);
    expect(window.webContents.reloads).toBe(1);
  });

  test("ends the app when it is closed, with its work kept", async () => {
    const { seen, window, workspace, loadPage } = await launch();
    await connectAsPage(loadPage()).api.setPreference("theme", "dark");
    window.close();
    expect(seen.exitCode).toBe(0);
    const { api } = connectAsPage((await launch({ workspace })).loadPage());
    expect((await api.welcome()).preferences).toEqual({ theme: "dark" });
  });
});

describe("the menus", () => {
  test.for(["linux", "win32", "darwin"])(
    "on %s send every command once, and keep the Edit roles",
    async (platform) => {
      const { seen, loadPage } = await launch({ platform });
      const { command } = connectAsPage(loadPage());
      const items = flatten(seen.menu);
      for (const { id } of COMMANDS) (items.find((item) => item.id === id)!.click as () => void)();
      await expect.poll(() => command.mock.calls.flat()).toEqual(COMMANDS.map(({ id }) => id));
      expect(items.map(({ role }) => role)).toEqual(
        expect.arrayContaining(["undo", "redo", "cut", "copy", "paste", "selectAll"]),
      );
      expect(items.filter((item) => item.accelerator && item.registerAccelerator !== false)).toEqual([]);
    },
  );

  test("on macOS leave typing and text editing alone", async () => {
    const keysOn = async (platform: string) => {
      const items = flatten((await launch({ platform })).seen.menu);
      return ["save", "undo", "delete"].map((id) => items.find((item) => item.id === id)!.accelerator);
    };
    expect(await keysOn("win32")).toEqual(["CommandOrControl+S", "CommandOrControl+Z", "Delete"]);
    expect(await keysOn("darwin")).toEqual(["CommandOrControl+S", undefined, undefined]);
  });
});
