import { COMMANDS } from "#host/api/commands";
import { closeDialog } from "../state/actions.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { shortcutText } from "./keyboard.ts";

const GESTURES = [
  { label: "Select with a box", shortcut: "Shift+drag" },
  { label: "Add a node at the pointer", shortcut: "Double-click" },
  { label: "Add a node that fits", shortcut: "Drop a wire on empty canvas" },
  { label: "Insert a node", shortcut: "Drop it on a wire" },
  { label: "Move the selected nodes", shortcut: "Arrow keys" },
  { label: "Apply a formula or a number", shortcut: "Enter" },
  { label: "Go from the settings back to the canvas", shortcut: "Escape" },
];

export function Shortcuts() {
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeDialog} wide>
      <dl className="shortcuts">
        {[...COMMANDS, ...GESTURES].map(
          ({ label, shortcut }) =>
            shortcut && (
              <div key={label}>
                <dt>{label.replace("…", "")}</dt>
                <dd>
                  <kbd>{shortcutText(shortcut)}</kbd>
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
