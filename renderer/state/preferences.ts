import { host } from "../host.ts";
import { useApp } from "./store.ts";

interface Preferences {
  theme?: "light" | "dark";
  guideDone?: boolean;
  inspectorWidth?: number;
  canvasHeight?: number;
}

export const preferences = ({ welcome } = useApp.getState()): Preferences => welcome.preferences;

export const usePreferences = (): Preferences => useApp(preferences);

export function setPreference<Name extends keyof Preferences>(name: Name, value: Preferences[Name]): void {
  useApp.setState(({ welcome }) => ({
    welcome: { ...welcome, preferences: { ...welcome.preferences, [name]: value } },
  }));
  // With the host away it still holds until the window closes, which is no cause for an alarm.
  host.setPreference(name, value ?? null).catch(() => {});
}
