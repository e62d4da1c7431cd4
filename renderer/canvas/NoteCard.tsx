import type { NodeProps } from "@xyflow/react";
import { writeNote } from "../state/editing.ts";
import { useApp } from "../state/store.ts";

export function NoteCard({ id, selected }: NodeProps) {
  const text = useApp(({ circuit }) => circuit.notes?.find((note) => note.id === id)?.text ?? "");
  return (
    <div className="note-card">
      <textarea
        // React Flow hides a node until it has measured it, and a hidden field takes no focus.
        ref={(field) => {
          if (selected && !text) setTimeout(() => field?.focus(), 50);
        }}
        className="nodrag"
        aria-label="Note"
        placeholder="Write a note"
        value={text}
        onChange={(event) => writeNote(id, event.target.value)}
      />
    </div>
  );
}
