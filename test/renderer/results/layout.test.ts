import { expect, test } from "vitest";
import { extentOf, rowsOf } from "../../../renderer/results/layout.ts";
import { shownNode } from "../../../renderer/results/shown-node.ts";

/** Stands in for a whole object, of which only these fields are read. */
const partial = (fields) => fields;

test("small charts share a row, and time charts never do", () => {
  const kinds = ["figures", "figures", "plot", "heat-map", "time-chart", "time-chart", "plot"];
  expect(rowsOf(kinds.map((kind) => partial({ kind }))).map((row) => row.blocks.length)).toEqual([
    2, 2, 1, 1, 1,
  ]);
});

test("a verdict stands beside its figures and curves, and nothing later", () => {
  const kinds = ["verdict", "figures", "time-chart", "time-chart", "figures", "time-chart"];
  expect(rowsOf(kinds.map((kind) => partial({ kind }))).map((row) => row.blocks.length)).toEqual([4, 1, 1]);
});

test("time charts shown together cover all their times, even when a zoom has emptied one", () => {
  const zoomed = { kind: "time-chart", time: new Float64Array(), extent: { from: 1e6, to: 5e6 } };
  const whole = { kind: "time-chart", time: Float64Array.of(3e6, 9e6) };
  expect(extentOf([zoomed, whole].map(partial))).toEqual({ from: 1e6, to: 9e6 });
  expect(extentOf([{ kind: "text", text: "" }])).toBeNull();
});

test("with nothing selected, the panel shows the folds until there is a stamp", () => {
  const circuit = { nodes: ["data", "folds", "holdout"].map((id) => ({ id })) };
  const shown = (state, selected: string[] = []) =>
    shownNode(
      partial({
        circuit,
        selected,
        reports: { folds: { folds: [{}] }, holdout: { forward: { status: { state } } } },
      }),
    );
  expect([shown("sealed"), shown("revealed"), shown("revealed", ["a note", "data"])]).toEqual([
    "folds",
    "holdout",
    "data",
  ]);
});
