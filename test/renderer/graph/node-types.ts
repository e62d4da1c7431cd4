import type { Circuit } from "#engine/graph/circuit";
import type { NodeDescription } from "#nodes/description";

const type = (name: string, rest: Partial<NodeDescription>): NodeDescription => ({
  type: name,
  title: name,
  summary: "",
  group: "Models",
  inputs: [],
  schema: {},
  ...rest,
});
const port = (name: string, accepts: string[], many = false) => ({ name, label: name, accepts, many });

export const TYPES = [
  type("data", { output: "market" }),
  type("rule", {
    inputs: [port("market", ["market"])],
    output: "model",
    schema: {
      properties: {
        long: { title: "Long when", widget: "formula" },
        lines: { widget: "lines" },
        params: { widget: "params" },
      },
    },
  }),
  type("search", {
    inputs: [port("model", ["model"])],
    output: "search",
    schema: { properties: { ranges: { widget: "ranges" }, where: { widget: "constraint" } } },
  }),
  type("mix", {
    inputs: [port("models", ["model"], true)],
    output: "model",
    schema: {
      properties: {
        routes: { widget: "routes" },
        otherwise: { widget: "input" },
        weights: { widget: "input-weights" },
      },
    },
  }),
  type("test", { inputs: [port("model", ["model"])] }),
];

/** Ids start with their type, and wires are written as "data>rule". */
export const circuitOf = (ids: string[], wires: string[] = []): Circuit => ({
  format: 1,
  name: "",
  nodes: ids.map((id) => ({ id, type: id.split("-")[0], settings: {} })),
  edges: wires.map((wire) => wire.split(">")).map(([from, to]) => ({ from, to })),
});
