import { didYouMean } from "../suggest.ts";
import type { Edge } from "./circuit.ts";

export interface InputPort {
  name: string;
  label: string;
  accepts: readonly string[];
  many?: boolean;
  optional?: boolean;
  /** Why a wire of some type, which a user may well try, is refused. */
  refuses?: Readonly<Record<string, string>>;
}

export interface Sockets {
  title: string;
  inputs: readonly InputPort[];
  /** The type of its one output, if it has any. */
  output?: string;
}

/** An edge that has been accepted, with its port named. */
export type Wire = Required<Edge>;

/** The node itself and all that feeds it. */
export function upstreamOf(id: string, edges: readonly Edge[]): Set<string> {
  const found = new Set([id]);
  for (const node of found) for (const edge of edges) if (edge.to === node) found.add(edge.from);
  return found;
}

/** Adds an edge to the wires that stand: gives its wire, or the reason that it is refused. */
export function connect(
  edge: Edge,
  wires: readonly Wire[],
  sockets: ReadonlyMap<string, Sockets>,
): Wire | { refusal: string } {
  const [source, target] = [sockets.get(edge.from), sockets.get(edge.to)];
  if (!source || !target) {
    const missing = source ? edge.to : edge.from;
    return { refusal: `There is no node "${missing}".${didYouMean(missing, sockets.keys())}` };
  }
  if (upstreamOf(edge.from, wires).has(edge.to)) {
    return {
      refusal: `That wire would make a cycle: "${edge.to}" would feed itself. Remove one wire of the loop.`,
    };
  }
  const type = source.output;
  if (type === undefined) return { refusal: `${source.title} has no output to wire.` };
  if (target.inputs.length === 0) return { refusal: `${target.title} takes no input.` };

  const named = target.inputs.filter((port) => edge.port === undefined || port.name === edge.port);
  if (named.length === 0) {
    const names = target.inputs.map((port) => port.name);
    return { refusal: `${target.title} has no input "${edge.port}".${didYouMean(edge.port ?? "", names)}` };
  }
  const fitting = named.filter((port) => port.accepts.includes(type));
  if (fitting.length === 0) {
    const wanted = [...new Set(named.flatMap((port) => port.accepts))].join(" or a ");
    const usual = `${target.title} takes a ${wanted}, but ${source.title} gives a ${type}.`;
    return { refusal: named[0].refuses?.[type] ?? usual };
  }
  const arriving = wires.filter((wire) => wire.to === edge.to);
  if (arriving.some((wire) => wire.from === edge.from)) {
    return { refusal: `"${edge.from}" is already wired into "${edge.to}".` };
  }
  const free = fitting.find((port) => port.many || !arriving.some((wire) => wire.port === port.name));
  if (!free)
    return { refusal: `${target.title} takes one ${type}, and has it already. Remove that wire first.` };
  return { from: edge.from, to: edge.to, port: free.name };
}

/** Connects a circuit's edges in the order written. */
export function connectAll(
  edges: readonly Edge[],
  sockets: ReadonlyMap<string, Sockets>,
): { wires: Wire[]; refused: { edge: Edge; refusal: string }[] } {
  const wires: Wire[] = [];
  const refused = [];
  for (const edge of edges) {
    const wire = connect(edge, wires, sockets);
    if ("refusal" in wire) refused.push({ edge, refusal: wire.refusal });
    else wires.push(wire);
  }
  return { wires, refused };
}
