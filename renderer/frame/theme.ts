import { preferences } from "../state/preferences.ts";
import { useApp } from "../state/store.ts";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const isDark = (): boolean =>
  (preferences().theme ?? (systemIsDark.matches ? "dark" : "light")) === "dark";

/** Follows the system until the user chooses. */
export function followTheme(): void {
  const apply = () => {
    const [{ dataset }, theme] = [document.documentElement, isDark() ? "dark" : "light"];
    if (dataset.theme !== theme) dataset.theme = theme;
  };
  systemIsDark.addEventListener("change", apply);
  useApp.subscribe(apply);
  apply();
}
