import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const ON_PATH = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "microsoft-edge"];
const ON_MACOS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const ON_WINDOWS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];

export const NO_BROWSER =
  "End-to-end tests need Electron, Chrome, Chromium or Edge, and none was found. Install one with: npx playwright-core install chromium";

const within = (folders: (string | undefined)[], names: string[]) =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));

export function findBrowser(env = process.env): string | undefined {
  if (env.ANCHORFOLD_BROWSER) return env.ANCHORFOLD_BROWSER;
  return [
    ...within(env.PATH?.split(delimiter) ?? [], ON_PATH),
    ...ON_MACOS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...within([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], ON_WINDOWS),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}
