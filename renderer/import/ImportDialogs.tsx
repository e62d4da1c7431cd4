import { useApp } from "../state/store.ts";
import { ImportDialog } from "./ImportDialog.tsx";
import { LibraryDialog } from "./LibraryDialog.tsx";
import { defaultTarget } from "./place-market.ts";
import "./import.css";

export function ImportDialogs() {
  const dialog = useApp((app) => app.dialog);
  if (dialog?.kind !== "import" && dialog?.kind !== "download" && dialog?.kind !== "library") return null;
  const target = defaultTarget(dialog);
  if (dialog.kind === "library") return <LibraryDialog target={target} />;
  const files = dialog.kind === "import" ? dialog.files : undefined;
  return <ImportDialog key={dialog.kind} kind={dialog.kind} files={files} target={target} />;
}
