// `npm start`: the desktop app, or else the same app in a browser.
import { spawnSync } from "node:child_process";
import { bundleStale } from "./bundle.ts";
import { runDesktop } from "./desktop.ts";
import { CLI } from "./paths.ts";

const words = process.argv.slice(2);
await bundleStale();

// These are options of the browser host, so they ask for it.
if (!words.some((word) => /^--(port|no-launch|json|help)\b/.test(word))) {
  const outcome = await runDesktop(words);
  if ("exitCode" in outcome) process.exit(outcome.exitCode);
  console.error(`Serving Anchorfold to your browser, since ${outcome.obstacle}.`);
}
process.exitCode = spawnSync(process.execPath, [CLI, "open", ...words], { stdio: "inherit" }).status ?? 1;
