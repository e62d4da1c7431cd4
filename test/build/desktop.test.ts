// `npm start` against a stand-in for Electron's package, whose "binary" is a shell script.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runDesktop } from "../../build/desktop.ts";
import { desktopObstacle } from "../../build/electron-binary.ts";
import { ROOT } from "../../build/paths.ts";
import { OPENED } from "../../electron/wire.ts";
import { scratchFolder } from "../support/scratch.ts";

const INSTALLS = `require("node:fs").writeFileSync(__dirname + "/path.txt", "electron")`;

function standIn(script: string, installer = INSTALLS): string {
  const folder = scratchFolder();
  mkdirSync(join(folder, "dist"));
  writeFileSync(join(folder, "dist", "electron"), `#!/bin/sh\n${script}`, { mode: 0o755 });
  writeFileSync(join(folder, "install.js"), installer);
  return folder;
}

test.for([
  { platform: "linux", env: {}, user: 1000, obstacle: "there is no display" },
  {
    platform: "linux",
    env: { DISPLAY: ":0" },
    user: 0,
    obstacle: "Electron has no sandbox when run as root",
  },
  { platform: "linux", env: { WAYLAND_DISPLAY: "wayland-0" }, user: 1000, obstacle: null },
  { platform: "darwin", env: {}, user: 501, obstacle: null },
] as const)("on $platform with $env, as user $user: $obstacle", ({ platform, env, user, obstacle }) => {
  expect(desktopObstacle({ platform, env, getuid: () => user })).toBe(obstacle);
});

test("a failed download is told in one line", async () => {
  const folder = standIn("", `console.error("TypeError: fetch failed\\n    at somewhere"); process.exit(1)`);
  expect(await runDesktop([], folder, null)).toEqual({
    obstacle: "Electron could not be downloaded (TypeError: fetch failed)",
  });
});

describe.skipIf(process.platform === "win32")("with a binary", () => {
  test("it is fetched, then run on the checkout with the user's words and no others", async () => {
    const folder = standIn(`echo "$@" > "$0.words"`);
    expect(await runDesktop(["--workspace", "mine"], folder, null)).toEqual({ exitCode: 0 });
    expect(readFileSync(join(folder, "dist", "electron.words"), "utf8")).toBe(`${ROOT} --workspace mine\n`);
  });

  test("nothing is fetched or run where it could not open a window", async () => {
    expect(await runDesktop([], standIn("exit 0"), "there is no display")).toEqual({
      obstacle: "there is no display",
    });
  });

  test("an abort over the sandbox helper comes with its mend", async () => {
    const folder = standIn(
      `echo "[1:FATAL:setuid_sandbox_host.cc] The SUID sandbox helper is wrong" >&2; exit 133`,
    );
    expect(await runDesktop([], folder, null)).toEqual({
      obstacle: expect.stringContaining(`sudo chmod 4755 '${join(folder, "dist", "chrome-sandbox")}'`),
    });
  });

  test("any other early end gives its cause", async () => {
    expect(await runDesktop([], standIn(`echo "libnss3.so: cannot open" >&2; exit 127`), null)).toEqual({
      obstacle: "Electron stopped before its window opened (libnss3.so: cannot open)",
    });
  });

  test("a fault after the window opened does not start the browser", async () => {
    expect(await runDesktop([], standIn(`echo "${OPENED}"; exit 3`), null)).toEqual({ exitCode: 3 });
  });
});
