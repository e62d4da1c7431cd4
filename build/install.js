// The first step of `npm start` and `npm test`. It is plain JavaScript, since nothing is installed yet.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const [major, minor] = process.versions.node.split(".").map(Number);

function stop(message) {
  console.error(message);
  process.exit(1);
}

/** On Windows `npm` is a batch file, which only a shell can run. */
const succeeds = (command) => spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;

function matchesLock() {
  const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});
  // npm keeps its own record of what it put there.
  const installed = read("node_modules/.package-lock.json");
  return Object.entries(read("package-lock.json")).every(
    ([path, { version, optional }]) =>
      path === "" || (installed[path] ? installed[path].version === version : optional),
  );
}

/** Node 22.14 and later have Node-API 10, and load the better-sqlite3 that comes prebuilt. */
function buildSqliteForNode20() {
  const opens = () =>
    spawnSync(process.execPath, ["-e", "new (require('better-sqlite3-node20'))(':memory:')"]).status === 0;
  if (opens()) return;
  console.error("Building SQLite for this Node, once. It can take a minute or two…");
  if (!succeeds("npm rebuild better-sqlite3-node20 --ignore-scripts=false") || !opens()) {
    stop(
      "SQLite could not be built. Install Python and a C++ compiler, or use Node 22.14 or later, which needs neither.",
    );
  }
}

if (major < 20 || (major === 20 && minor < 19)) {
  stop(
    `Anchorfold needs Node 20.19 or later, and this is ${process.version}. Install a newer one from nodejs.org.`,
  );
}
if (!matchesLock()) {
  console.error("Installing Anchorfold's packages…");
  // None needs its install script, but for Node 20's SQLite.
  if (
    !succeeds(
      "npm ci --include=dev --include=optional --ignore-scripts --no-audit --no-fund --loglevel=error",
    )
  ) {
    stop("The packages could not be installed. Mend what npm reports above, then try again.");
  }
}
if (Number(process.versions.napi) < 10) buildSqliteForNode20();
