// Everything is bundled but SQLite's native module, so an installed copy needs nothing else.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, type Plugin, build } from "esbuild";
import { DIST, ROOT } from "./paths.ts";

/** `import { z }` brings in zod's messages in every language, to be parsed and run at each start. */
const ZOD_IN_ENGLISH: Plugin = {
  name: "zod-in-english",
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: `export { default as en } from "./en.js";`,
    })),
};

const COMMON: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  logLevel: "warning",
  plugins: [ZOD_IN_ENGLISH],
  // The usual build compiles code as it runs, which the content security policy forbids.
  alias: { "cbor-x": "cbor-x/index-no-eval" },
};

const NODE: BuildOptions = {
  ...COMMON,
  platform: "node",
  target: "node20.19",
  format: "cjs",
  external: ["better-sqlite3", "better-sqlite3-node20", "electron", "bufferutil", "utf-8-validate"],
  define: {
    "import.meta.dirname": "__dirname",
    "import.meta.filename": "__filename",
    // createRequire takes a path as well as a URL.
    "import.meta.url": "__filename",
  },
};

const TARGETS = {
  cli: { ...NODE, entryPoints: ["host/cli/main.ts"], outfile: join(DIST, "cli.cjs") },
  worker: { ...NODE, entryPoints: ["host/pool/worker.ts"], outfile: join(DIST, "worker.cjs") },
  main: { ...NODE, entryPoints: ["electron/main.ts"], outfile: join(DIST, "main.cjs") },
  preload: { ...NODE, entryPoints: ["electron/preload.ts"], outfile: join(DIST, "preload.cjs") },
  renderer: {
    ...COMMON,
    entryPoints: ["renderer/main.tsx", "renderer/index.html", "build/icon.svg"],
    outdir: join(DIST, "renderer"),
    entryNames: "[name]",
    loader: { ".html": "copy", ".svg": "copy" },
    target: ["chrome120", "firefox121", "safari17"],
  },
} satisfies Record<string, BuildOptions>;

const ALL_TARGETS = Object.keys(TARGETS);

function optionsOf(target: string): BuildOptions {
  if (!ALL_TARGETS.includes(target)) {
    throw new Error(`There is no target "${target}". Name any of: ${ALL_TARGETS.join(", ")}.`);
  }
  return TARGETS[target as keyof typeof TARGETS];
}

/** Gives the path of every source that went in. */
export async function bundle(targets = ALL_TARGETS): Promise<string[]> {
  const results = await Promise.all(targets.map((target) => build({ ...optionsOf(target), metafile: true })));
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

const modifiedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Folders count too: theirs is the time at which a file was last added or removed. */
function lastEdit(): number {
  const sources = ["engine", "nodes", "host", "electron", "renderer", "build", "examples"]
    .map((folder) => join(ROOT, folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))));
  return Math.max(
    ...[...sources, join(ROOT, "package.json"), join(ROOT, "package-lock.json")].map(modifiedAt),
  );
}

export async function bundleStale(targets = ALL_TARGETS): Promise<void> {
  const edited = lastEdit();
  const output = (target: string) => optionsOf(target).outfile ?? join(DIST, target, "main.js");
  await bundle(targets.filter((target) => modifiedAt(output(target)) <= edited));
}
