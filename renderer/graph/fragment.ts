// A piece of a circuit, as it is copied and pasted. It is a circuit itself.
import type { Circuit } from "#engine/graph/circuit";
import type { NodeDescription } from "#nodes/description";
import type { Position } from "../state/store.ts";
import { freeId, graphOf, idsIn } from "./graph.ts";
import { GAP, NODE, placed, placesIn } from "./layout.ts";
import { withRenamedInputs } from "./settings.ts";

/** The nodes and notes with these ids, and every wire that arrives at them. */
export function fragmentOf({ format, name, nodes, edges, notes }: Circuit, ids: string[]): Circuit {
  const chosen = ({ id }: { id: string }) => ids.includes(id);
  return {
    format,
    name,
    nodes: nodes.filter(chosen),
    edges: edges.filter(({ to }) => ids.includes(to)),
    notes: notes?.filter(chosen),
  };
}

export function withIds(circuit: Circuit, ids: Map<string, string>, known: NodeDescription[]): Circuit {
  const rename = (id: string) => ids.get(id) ?? id;
  const { types } = graphOf(circuit, known);
  return {
    ...circuit,
    nodes: circuit.nodes.map((node) => ({
      ...node,
      id: rename(node.id),
      settings: withRenamedInputs(node.settings, types.get(node.id)?.schema ?? {}, ids),
    })),
    edges: circuit.edges.map((edge) => ({ ...edge, from: rename(edge.from), to: rename(edge.to) })),
    notes: circuit.notes?.map((note) => ({ ...note, id: rename(note.id) })),
  };
}

/** How far down a fragment must go to lie under all that shares its columns. */
function dropBelow(circuit: Circuit, fragment: Circuit): number {
  const coming = placesIn(fragment);
  const above = placesIn(circuit).filter((there) =>
    coming.some(({ x }) => Math.abs(x - there.x) < NODE.width),
  );
  if (above.length === 0) return 0;
  return Math.max(...above.map(({ y }) => y)) + NODE.height + GAP.y - Math.min(...coming.map(({ y }) => y));
}

/** Adds a fragment under ids of its own. It stays wired to those of its sources that the circuit has. */
export function merged(circuit: Circuit, fragment: Circuit, known: NodeDescription[]): Circuit {
  const taken = idsIn(circuit);
  const ids = new Map<string, string>();
  for (const id of idsIn(fragment)) {
    const fresh = freeId(id, taken);
    ids.set(id, fresh);
    taken.add(fresh);
  }
  const copy = withIds(placed(fragment), ids, known);
  const drop = dropBelow(circuit, copy);
  const moved = <Item extends { position?: Position }>(item: Item): Item => ({
    ...item,
    position: item.position && { x: item.position.x, y: item.position.y + drop },
  });
  const nodes = [...circuit.nodes, ...copy.nodes.map(moved)];
  const arriving = graphOf({ nodes, edges: copy.edges }, known).wires;
  const notes = [...(circuit.notes ?? []), ...(copy.notes ?? []).map(moved)];
  return { ...circuit, nodes, edges: [...circuit.edges, ...arriving], ...(notes.length > 0 && { notes }) };
}
