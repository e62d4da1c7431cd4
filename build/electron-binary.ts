import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.ts";

type Machine = Pick<NodeJS.Process, "platform" | "env" | "getuid">;

export const ELECTRON_PACKAGE = join(ROOT, "node_modules", "electron");

/** Reads what Electron's installer left, since importing the package would start its download. */
export function findElectron(packageDir = ELECTRON_PACKAGE): string | null {
  const note = join(packageDir, "path.txt");
  if (!existsSync(note)) return null;
  const binary = join(packageDir, "dist", readFileSync(note, "utf8"));
  return existsSync(binary) ? binary : null;
}

/** What rules Electron out on this machine, whether or not it is installed. */
export function desktopObstacle({ platform, env, getuid }: Machine = process): string | null {
  if (platform !== "linux") return null;
  if (!env.DISPLAY && !env.WAYLAND_DISPLAY) return "there is no display";
  return getuid?.() === 0 ? "Electron has no sandbox when run as root" : null;
}
