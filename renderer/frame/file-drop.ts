import { centredOn, pointOf } from "../canvas/viewport.ts";
import { openDialog } from "../state/actions.ts";
import { settingWith } from "../graph/settings.ts";
import { currentGraph } from "../state/graph.ts";
import { notifyFailure } from "../state/notices.ts";
import { openCircuitFile } from "../state/session.ts";
import { useApp } from "../state/store.ts";
import { droppedFiles } from "../import/files.ts";

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** Prices dropped on a node that reads them replace its own. Elsewhere on the canvas they make a new one. */
async function receive(event: DragEvent, transfer: DataTransfer): Promise<void> {
  const target = event.target as Element;
  const id = target.closest<HTMLElement>(".react-flow__node")?.dataset.id ?? "";
  const node = settingWith(currentGraph().types.get(id)?.schema ?? {}, "source") && id;
  const position = target.matches(".react-flow__pane") ? centredOn(pointOf(event)) : undefined;
  const files = await droppedFiles(transfer);
  if (files.length === 1 && /\.circuit( \(\d+\))?\.json$/i.test(files[0].name))
    await openCircuitFile(files[0]);
  else openDialog({ kind: "import", files, node, position });
}

/** On the whole window, since a browser would leave the app for a file dropped beside the canvas. */
export function acceptDroppedFiles(): void {
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !carriesFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const { circuitId, dialog } = useApp.getState();
    if (circuitId && (!dialog || dialog.kind === "home"))
      receive(event, event.dataTransfer).catch(notifyFailure);
  });
}
