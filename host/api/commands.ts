// The one list behind the native menus, the shortcuts and the command palette.

export const MENUS = ["File", "Edit", "View", "Circuit", "Help"] as const;

const LIST = [
  { id: "home", label: "Home", menu: "File" },
  // Browsers keep Mod+N for themselves.
  { id: "new", label: "New circuit", menu: "File" },
  { id: "open", label: "Open circuit file…", menu: "File", shortcut: "Mod+O" },
  { id: "save", label: "Save circuit file…", menu: "File", shortcut: "Mod+S" },
  { id: "import", label: "Import prices…", menu: "File", shortcut: "Mod+I" },
  { id: "download", label: "Download prices…", menu: "File" },
  { id: "library", label: "Market library", menu: "File" },
  { id: "report", label: "Export report…", menu: "File", shortcut: "Mod+E" },

  { id: "undo", label: "Undo", menu: "Edit", shortcut: "Mod+Z" },
  { id: "redo", label: "Redo", menu: "Edit", shortcut: "Mod+Shift+Z" },
  { id: "cut", label: "Cut", menu: "Edit", shortcut: "Mod+X" },
  { id: "copy", label: "Copy", menu: "Edit", shortcut: "Mod+C" },
  { id: "paste", label: "Paste", menu: "Edit", shortcut: "Mod+V" },
  { id: "duplicate", label: "Duplicate", menu: "Edit", shortcut: "Mod+D" },
  { id: "delete", label: "Delete", menu: "Edit", shortcut: "Delete" },
  { id: "select-all", label: "Select all", menu: "Edit", shortcut: "Mod+A" },

  { id: "fit", label: "Fit to view", menu: "View", shortcut: "F" },
  { id: "maximise", label: "Maximise or restore the results", menu: "View", shortcut: "M" },
  { id: "next-node", label: "Select the next node", menu: "View", shortcut: "]" },
  { id: "previous-node", label: "Select the previous node", menu: "View", shortcut: "[" },
  { id: "theme", label: "Switch light and dark", menu: "View" },
  { id: "palette", label: "Command palette…", menu: "View", shortcut: "Mod+K" },

  { id: "add-node", label: "Add node…", menu: "Circuit", shortcut: "A" },
  { id: "add-note", label: "Add note", menu: "Circuit", shortcut: "N" },
  { id: "connect", label: "Connect the selected node…", menu: "Circuit", shortcut: "C" },
  { id: "settings", label: "Edit the selected node", menu: "Circuit", shortcut: "E" },
  { id: "tidy", label: "Tidy layout", menu: "Circuit", shortcut: "T" },
  { id: "run", label: "Run", menu: "Circuit", shortcut: "Mod+Enter" },
  { id: "cancel", label: "Cancel the run", menu: "Circuit", shortcut: "Mod+." },
  { id: "anchor", label: "Move the anchor…", menu: "Circuit" },
  { id: "commit", label: "Commit…", menu: "Circuit" },
  { id: "reveal", label: "Reveal…", menu: "Circuit" },
  { id: "ledger", label: "Ledger", menu: "Circuit" },
  { id: "history", label: "History of runs", menu: "Circuit" },

  { id: "guide", label: "First-run guide", menu: "Help" },
  { id: "shortcuts", label: "Keyboard shortcuts", menu: "Help", shortcut: "Mod+/" },
] as const;

export type CommandId = (typeof LIST)[number]["id"];

export interface Command {
  id: CommandId;
  label: string;
  menu: (typeof MENUS)[number];
  /** Such as "Mod+Shift+Z". Mod is Command on macOS, and Control elsewhere. */
  shortcut?: string;
}

export const COMMANDS: readonly Command[] = LIST;
