import { FileUp } from "lucide-react";
import { type ChangeEvent, type DragEvent, useRef, useState } from "react";
import { notifyFailure } from "../state/notices.ts";
import { droppedFiles } from "./files.ts";

export function FilePicker({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [over, setOver] = useState(false);
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);

  function hover(event: DragEvent, inside: boolean) {
    event.preventDefault();
    event.stopPropagation();
    setOver(inside);
  }

  function drop(event: DragEvent) {
    hover(event, false);
    droppedFiles(event.dataTransfer).then(onFiles, notifyFailure);
  }

  const chosen = ({ target }: ChangeEvent<HTMLInputElement>) => onFiles([...(target.files ?? [])]);
  return (
    <div
      className="drop-zone"
      data-over={over || undefined}
      onDragOver={(event) => hover(event, true)}
      onDragLeave={(event) => hover(event, false)}
      onDrop={drop}
    >
      <FileUp aria-hidden />
      <strong>Drop price files or a folder here</strong>
      <span className="muted">
        CSV, TSV, xlsx or Parquet. No price is shown until you have set the anchor.
      </span>
      <div>
        <button className="primary" autoFocus onClick={() => files.current?.click()}>
          Choose files…
        </button>{" "}
        <button onClick={() => folder.current?.click()}>Choose a folder…</button>
      </div>
      <input ref={files} type="file" aria-label="Price files" hidden multiple onChange={chosen} />
      <input
        ref={folder}
        type="file"
        aria-label="Folder"
        hidden
        {...{ webkitdirectory: "" }}
        onChange={chosen}
      />
    </div>
  );
}
