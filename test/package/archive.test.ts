// electron-builder, run offline on a placeholder for Electron's binary. What it makes cannot be
// launched, but its archive and its fuses are those of a real package.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extractAll, listPackage, statFile } from "@electron/asar";
import { FuseV1Options, getCurrentFuseWire } from "@electron/fuses";
import { SENTINEL } from "@electron/fuses/dist/constants.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT } from "../../build/paths.ts";
import { launch } from "../electron/launch.ts";
import { FIVE_DONE, connectAsPage, runFirstCircuit } from "../support/first-circuit.ts";

const scratch = mkdtempSync(join(tmpdir(), "anchorfold-archive-"));
const built = join(scratch, process.arch === "x64" ? "linux-unpacked" : `linux-${process.arch}-unpacked`);
const archive = join(built, "resources", "app.asar");

beforeAll(() => {
  const electron = join(scratch, "electron");
  mkdirSync(electron);
  // The wire's version, its length, and Electron's own settings.
  writeFileSync(join(electron, "electron"), `${SENTINEL}\x01\x09101100011`, { mode: 0o755 });
  const words = ["--linux", "--dir", `-c.electronDist=${electron}`, `-c.directories.output=${scratch}`];
  execFileSync("npm", ["run", "package", "--", ...words], { cwd: ROOT });
});
afterAll(() => rmSync(scratch, { recursive: true }));

test("the archive holds the app and SQLite, and nothing else", () => {
  const files = listPackage(archive, { isPack: false })
    .map((path) => path.slice(1))
    .filter((path) => !("files" in statFile(archive, path)));
  const sqlite = "node_modules/better-sqlite3";
  const addons = ["darwin", "linux", "win32"].flatMap((system) => [`${system}-arm64`, `${system}-x64`]);
  const outside = ["dist/worker.cjs", ...addons.map((name) => `${sqlite}/prebuilds/${name}.node`)];
  expect(files.filter((path) => !path.startsWith(`${sqlite}/lib/`)).sort()).toEqual(
    [
      ...outside,
      ...["THIRD-PARTY.txt", "main.cjs", "preload.cjs"].map((name) => `dist/${name}`),
      ...["icon.svg", "index.html", "main.css", "main.js"].map((name) => `dist/renderer/${name}`),
      ...["LICENSE", "package.json"].flatMap((name) => [name, `${sqlite}/${name}`]),
    ].sort(),
  );
  expect(outside.filter((path) => !statFile(archive, path).unpacked)).toEqual([]);
});

test("the fuses are set", async () => {
  const wire = await getCurrentFuseWire(join(built, "anchorfold"));
  const on = Object.entries(wire).filter(([, state]) => state === "1".charCodeAt(0));
  // The ninth is newer than @electron/fuses, and is left as Electron set it.
  expect(on.map(([fuse]) => FuseV1Options[fuse] ?? fuse)).toEqual([
    "EnableEmbeddedAsarIntegrityValidation",
    "OnlyLoadAppFromAsar",
    "8",
  ]);
});

// The archive's SQLite needs Node 22.14 or later. Electron's own is Node 24, which .ci/run uses here.
test.skipIf(Number(process.versions.napi) < 10)(
  "the packaged shell, worker and SQLite run a circuit",
  async () => {
    // Plain Node cannot read an archive, so a folder of the same name takes its place.
    const extracted = join(scratch, "extracted");
    const folder = join(extracted, "app.asar");
    extractAll(archive, folder);
    rmSync(join(folder, "dist", "worker.cjs"));
    cpSync(`${archive}.unpacked`, `${folder}.unpacked`, { recursive: true });
    expect(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).main).toBe("dist/main.cjs");

    const { seen, loadPage } = await launch({ packaged: join(folder, "dist") });
    expect(seen.dialogs).toEqual([]);
    expect((await runFirstCircuit(loadPage())).statuses).toEqual(FIVE_DONE);

    // A file this large is read and stored by a worker, which must find SQLite outside the archive.
    const rows = Array.from(
      { length: 40_000 },
      (_, hour) => `${new Date(1e12 + hour * 3.6e6).toISOString()},${100 + (hour % 7)}`,
    );
    const { api } = connectAsPage(loadPage());
    const staged = await api.stageFile(null, "hourly.csv", Buffer.from(["time,close", ...rows].join("\n")));
    await api.finishImport(staged, {}, "2005-01-01");
    expect(await api.listMarkets()).toMatchObject([{ symbols: [{ bars: 40_000 }] }]);
  },
);
