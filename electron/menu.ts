import { Menu, type MenuItemConstructorOptions as Item } from "electron";
import { COMMANDS, type Command, type CommandId, MENUS } from "#host/api/commands";

const MAC = process.platform === "darwin";
const SEPARATOR: Item = { type: "separator" };

/** macOS has no undo, copy or paste in a text field unless a menu holds these roles. */
const TEXT_ROLES = new Map<CommandId, Item["role"]>([
  ["undo", "undo"],
  ["redo", "redo"],
  ["cut", "cut"],
  ["copy", "copy"],
  ["paste", "paste"],
  ["select-all", "selectAll"],
]);

const NATIVE_ITEMS: Partial<Record<Command["menu"], Item[]>> = {
  File: [{ role: MAC ? "close" : "quit" }],
  Edit: [
    {
      label: "In a text field",
      submenu: [...TEXT_ROLES.values()].map((role) => ({ role, registerAccelerator: false })),
    },
  ],
  View: [
    { role: "resetZoom" },
    { role: "zoomIn" },
    { role: "zoomOut" },
    { role: "togglefullscreen" },
    { role: "reload" },
  ],
};

/**
 * The page handles every shortcut, so a menu only shows them. macOS cannot show one without also
 * acting on it when the page lets the key pass, as it does while the user types. So there, plain
 * keys are left out, and the keys of text editing are left to their roles.
 */
function acceleratorOf({ id, shortcut }: Command): string | undefined {
  if (MAC && (TEXT_ROLES.has(id) || !shortcut?.includes("Mod+"))) return undefined;
  return shortcut?.replace("Mod+", "CommandOrControl+");
}

export function installMenu(send: (id: CommandId) => void): void {
  const menus = MENUS.map((menu): Item => {
    const commands = COMMANDS.filter((command) => command.menu === menu).map((command): Item => ({
      id: command.id,
      label: command.label,
      accelerator: acceleratorOf(command),
      registerAccelerator: false,
      click: () => send(command.id),
    }));
    const native = NATIVE_ITEMS[menu];
    return { label: menu, submenu: native ? [...commands, SEPARATOR, ...native] : commands };
  });
  if (MAC) {
    menus.unshift({ role: "appMenu" });
    menus.splice(-1, 0, { role: "windowMenu" });
  }
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus));
}
