import { expect, test } from "vitest";
import { fragmentOf, merged } from "../../../renderer/graph/fragment.ts";
import { NODE, placed, positionOf } from "../../../renderer/graph/layout.ts";
import { circuitOf, TYPES } from "./node-types.ts";

const circuit = placed(circuitOf(["data", "rule", "mix", "test"], ["data>rule", "rule>mix", "mix>test"]));
circuit.nodes[2].settings = {
  routes: [{ when: "1", model: "rule" }],
  otherwise: "cash",
  weights: { rule: 2 },
};
const fragment = fragmentOf(circuit, ["rule", "mix"]);

test("a copy names its own inputs, keeps its source and lies clear of the original", () => {
  const result = merged(circuit, fragment, TYPES);
  expect(result.edges.slice(3)).toMatchObject([
    { from: "data", to: "rule-2" },
    { from: "rule-2", to: "mix-2" },
  ]);
  expect(result.nodes.at(-1)?.settings).toEqual({
    routes: [{ when: "1", model: "rule-2" }],
    otherwise: "cash",
    weights: { "rule-2": 2 },
  });
  expect(positionOf(result, "rule-2").y).toBeGreaterThan(positionOf(result, "rule").y + NODE.height);
});

test("pasted into another circuit, it keeps its ids and drops the wires from outside", () => {
  expect(merged(circuitOf([]), fragment, TYPES).edges).toMatchObject([{ from: "rule", to: "mix" }]);
});

test("layout leaves placed nodes alone, and takes any id and a cycle", () => {
  const odd = circuitOf(
    ["__proto__", "constructor", "data"],
    ["__proto__>constructor", "constructor>__proto__", "gone>data"],
  );
  odd.nodes[2].position = { x: 0, y: 0 };
  const places = placed(odd).nodes.map(({ position }) => `${position?.x} ${position?.y}`);
  expect(places[2]).toBe("0 0");
  expect(new Set(places).size).toBe(3);
  expect(places.join()).not.toMatch(/NaN|undefined/);
});
