import type { LucideIcon } from "lucide-react";
import { memo } from "react";
import { COMMANDS, type CommandId } from "#host/api/commands";
import { useApp } from "../state/store.ts";
import { Hint } from "../ui/Hint.tsx";
import { isEnabled, runCommand } from "./handlers.ts";
import { shortcutText } from "./keyboard.ts";

export const CommandButton = memo(function CommandButton({
  id,
  Icon,
  small,
}: {
  id: CommandId;
  Icon: LucideIcon;
  small?: boolean;
}) {
  const enabled = useApp((state) => isEnabled(id, state));
  const { label, shortcut } = COMMANDS.find((command) => command.id === id)!;
  return (
    <Hint text={shortcut ? `${label} (${shortcutText(shortcut)})` : label}>
      <button
        className={small ? "quiet icon small" : "quiet icon"}
        aria-label={label}
        disabled={!enabled}
        onClick={() => runCommand(id)}
      >
        <Icon />
      </button>
    </Hint>
  );
});
