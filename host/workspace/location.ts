import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** The per-user folder that the desktop app and the command line share. */
export function defaultWorkspace(env = process.env, platform = process.platform): string {
  if (env.ANCHORFOLD_WORKSPACE) return resolve(env.ANCHORFOLD_WORKSPACE);
  if (platform === "win32") {
    return join(env.APPDATA || join(homedir(), "AppData", "Roaming"), "Anchorfold", "workspace");
  }
  if (platform === "darwin")
    return join(homedir(), "Library", "Application Support", "Anchorfold", "workspace");
  return join(env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "anchorfold", "workspace");
}
