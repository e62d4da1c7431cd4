import { useSyncExternalStore } from "react";

/** A token as CSS. */
export const cssColour = (token: string): string => `var(--${token})`;

export const faded = (colour: string, opacity: number): string =>
  `color-mix(in srgb, ${colour} ${Math.round(opacity * 100)}%, transparent)`;

// Reading a style makes the browser work out every pending one, which would slow each redraw.
const read = new Map<string, string>();

/** A token as a canvas takes it, in the present theme. */
export function ink(token: string, opacity = 1): string {
  const root = document.documentElement;
  const key = `${root.dataset.theme} ${token}`;
  const colour = read.get(key) ?? getComputedStyle(root).getPropertyValue(`--${token}`);
  read.set(key, colour);
  return faded(colour, opacity);
}

function watchTheme(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}

/** A canvas doesn't follow CSS, so whoever paints one must paint again when this changes. */
export const useTheme = () => useSyncExternalStore(watchTheme, () => document.documentElement.dataset.theme);
