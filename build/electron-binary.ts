import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./paths.ts";

export const ELECTRON_PACKAGE = join(ROOT, "node_modules", "electron");

/** Reads what Electron's installer left, since importing the package would start its download. */
export function findElectron(packageDir = ELECTRON_PACKAGE): string | null {
  const note = join(packageDir, "path.txt");
  if (!existsSync(note)) return null;
  const binary = join(packageDir, "dist", readFileSync(note, "utf8"));
  return existsSync(binary) ? binary : null;
}

export function hasDisplay(env = process.env, platform = process.platform): boolean {
  return platform !== "linux" || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
