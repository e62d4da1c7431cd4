import { Menu } from "@base-ui/react/menu";
import { ChevronRight, Menu as MenuIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type Command, COMMANDS, MENUS } from "#host/api/commands";
import { useApp } from "../state/store.ts";
import { isEnabled, runCommand } from "./handlers.ts";
import { shortcutText } from "./keyboard.ts";
import "./commands.css";

function Popup({ children }: { children: ReactNode }) {
  return (
    <Menu.Portal>
      <Menu.Positioner className="menu-place" align="start" sideOffset={4}>
        <Menu.Popup className="menu">{children}</Menu.Popup>
      </Menu.Positioner>
    </Menu.Portal>
  );
}

function Item({ id, label, shortcut }: Command) {
  const enabled = useApp((state) => isEnabled(id, state));
  return (
    <Menu.Item className="menu-item" disabled={!enabled} onClick={() => runCommand(id)}>
      {label}
      {shortcut && <kbd>{shortcutText(shortcut)}</kbd>}
    </Menu.Item>
  );
}

export function MainMenu() {
  return (
    <Menu.Root>
      <Menu.Trigger className="quiet icon" aria-label="Menu">
        <MenuIcon />
      </Menu.Trigger>
      <Popup>
        {MENUS.map((name) => (
          <Menu.SubmenuRoot key={name}>
            <Menu.SubmenuTrigger className="menu-item">
              {name}
              <ChevronRight />
            </Menu.SubmenuTrigger>
            <Popup>
              {COMMANDS.filter(({ menu }) => menu === name).map((command) => (
                <Item key={command.id} {...command} />
              ))}
            </Popup>
          </Menu.SubmenuRoot>
        ))}
      </Popup>
    </Menu.Root>
  );
}
