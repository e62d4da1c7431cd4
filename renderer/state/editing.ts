import { type Circuit, circuitSchema } from "#engine/graph/circuit";
import { fragmentOf, merged, withIds } from "../graph/fragment.ts";
import { freeId, idsIn } from "../graph/graph.ts";
import { hasRoomFor, notify, select } from "./actions.ts";
import { edit } from "./history.ts";
import { type Position, useApp } from "./store.ts";

/** The app may not read the system's clipboard unasked, so Paste in a menu uses this. */
let lastCopied = "";

function selection(): Circuit {
  const { circuit, selected } = useApp.getState();
  return fragmentOf(circuit, selected);
}

function insert(fragment: Circuit): void {
  if (!hasRoomFor(fragment.nodes.length)) return;
  const { circuit, welcome } = useApp.getState();
  const next = merged(circuit, fragment, welcome.nodeTypes);
  edit(() => next);
  const old = idsIn(circuit);
  select([...idsIn(next)].filter((id) => !old.has(id)));
}

export const duplicateSelection = (): void => insert(selection());

export function copySelection(): string {
  lastCopied = JSON.stringify(selection(), null, 2);
  return lastCopied;
}

function fragmentIn(text: string): Circuit | undefined {
  try {
    return circuitSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function paste(text = lastCopied): void {
  const fragment = fragmentIn(text);
  if (fragment) insert(fragment);
  else notify("There are no nodes to paste. Select some and copy them first.");
}

export function renameNode(id: string, wanted: string): void {
  const { circuit, welcome } = useApp.getState();
  edit(() => withIds(circuit, new Map([[id, wanted]]), welcome.nodeTypes));
  select([wanted]);
}

export function moveTo(places: ReadonlyMap<string, Position>, gesture?: unknown): void {
  edit(({ nodes, notes = [] }) => {
    for (const item of [...nodes, ...notes]) {
      const place = places.get(item.id);
      if (place) item.position = { x: Math.round(place.x), y: Math.round(place.y) };
    }
  }, gesture);
}

export function addNote(position: Position): void {
  const id = freeId("note", idsIn(useApp.getState().circuit));
  edit((circuit) => void (circuit.notes = [...(circuit.notes ?? []), { id, text: "", position }]));
  select([id]);
}

export function writeNote(id: string, text: string): void {
  edit(({ notes = [] }) => {
    for (const note of notes) if (note.id === id) note.text = text;
  }, `write ${id}`);
}
