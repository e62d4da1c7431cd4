import { type Command, COMMANDS, type CommandId } from "#host/api/commands";
import { nodeElement } from "../canvas/viewport.ts";
import { onHost } from "../host.ts";
import { copySelection, paste } from "../state/editing.ts";

import { useApp } from "../state/store.ts";
import { deleteSelection } from "../state/wiring.ts";
import { runCommand } from "./handlers.ts";

const ON_MAC = navigator.userAgent.includes("Mac");

/** These arrive as clipboard events, which need no permission. */
const CLIPBOARD: CommandId[] = ["cut", "copy", "paste"];

export const shortcutText = (shortcut: string): string =>
  ON_MAC ? shortcut.replace("Mod+", "⌘").replace("Shift+", "⇧") : shortcut.replace("Mod", "Ctrl");

const focusIsIn = (selector: string): boolean => Boolean(document.activeElement?.closest(selector));
const typing = () => focusIsIn("input:not([type=checkbox]), textarea, [contenteditable]");
const covered = () => document.querySelector("[role=dialog], [role=menu]") !== null;

function commandFor({ key, metaKey, ctrlKey, shiftKey }: KeyboardEvent): Command | undefined {
  const name = key === "Backspace" ? "Delete" : key.length === 1 ? key.toUpperCase() : key;
  // Some keyboards need Shift for a sign, and AltGr shows as Control with Alt.
  const pressed = `${(ON_MAC ? metaKey : ctrlKey && !"[]".includes(key)) ? "Mod+" : ""}${shiftKey && /^[A-Z]/.test(name) ? "Shift+" : ""}${name}`;
  return COMMANDS.find(({ shortcut }) => shortcut === (pressed === "Mod+Y" ? "Mod+Shift+Z" : pressed));
}

/** Text fields keep their own keys, undo among them. */
function belongsToField({ menu, shortcut }: Command): boolean {
  if (!shortcut?.startsWith("Mod")) return typing() || focusIsIn("select");
  return typing() && menu === "Edit";
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || covered()) return;
  if (event.key === "Escape" && focusIsIn(".inspector"))
    nodeElement(useApp.getState().selected[0] ?? "")?.focus();
  const command = commandFor(event);
  if (!command || CLIPBOARD.includes(command.id) || belongsToField(command)) return;
  if (event.altKey && /^[a-z]/i.test(event.key)) return;
  if (command.id === "delete" && focusIsIn(".inspector, .results-pane")) return;
  event.preventDefault();
  // Leaving a field applies what was typed, so that the command acts on what the user sees.
  if (typing()) (document.activeElement as HTMLElement).blur();
  runCommand(command.id);
}

function onCopy(event: ClipboardEvent): void {
  if (typing() || covered() || getSelection()?.toString() || useApp.getState().selected.length === 0) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", copySelection());
  if (event.type === "cut") deleteSelection();
}

function onPaste(event: ClipboardEvent): void {
  if (!typing() && !covered()) paste(event.clipboardData?.getData("text/plain"));
}

export function listenForCommands(): void {
  addEventListener("keydown", onKeyDown);
  document.addEventListener("copy", onCopy);
  document.addEventListener("cut", onCopy);
  document.addEventListener("paste", onPaste);
  onHost("command", (id) => {
    const command = COMMANDS.find((each) => each.id === id);
    if (command && !covered()) runCommand(command.id);
  });
}
