import { spawn } from "node:child_process";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  // `start` is part of the shell, and takes its first quoted word as a window title.
  win32: ["cmd.exe", "/d", "/c", "start", ""],
};

/** Opens the default browser, if there is one. The caller prints the address either way. */
export function launchBrowser(url: string): void {
  const [program, ...words] = OPENERS[process.platform] ?? ["xdg-open"];
  spawn(program, [...words, url], { stdio: "ignore", detached: true, windowsHide: true })
    .on("error", () => console.error("No browser could be started. Open the address in one yourself."))
    .unref();
}
