import type { Circuit } from "#engine/graph/circuit";
import type { Graph } from "./graph.ts";

/** A quoted name, and the node that it is said to belong to, if any. */
const QUOTED = /"(\w+)"(?= of "([^"]+)"|)/g;

/** A message about the node `id` names settings as a file does. This names them as the inspector does. */
export function withLabels(message: string, id: string, { nodes }: Circuit, { types }: Graph): string {
  return message.replace(QUOTED, (quoted, name: string, owner?: string) => {
    const { settings = {} } = nodes.find((node) => node.id === (owner ?? id)) ?? {};
    const { title, widget } = types.get(owner ?? id)?.schema.properties?.[name] ?? {};
    // The user may have given the same name to a node or a parameter, and it may be theirs that is meant.
    const isTheirs = types.has(name) || JSON.stringify(Object.values(settings)).split(/\W+/).includes(name);
    return title && widget !== "source" && (owner || !isTheirs) ? `“${title}”` : quoted;
  });
}
