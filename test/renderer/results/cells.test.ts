import { expect, test } from "vitest";
import { columnWriter } from "../../../renderer/results/cells.ts";

test("a column of shares keeps its tenths", () => {
  expect([0.64, 0.171, null].map(columnWriter([], "share"))).toEqual(["64.0%", "17.1%", "–"]);
});

test.each([
  [
    [9.46, 1225.562141, -28.1],
    ["9.460", "1,225.562", "−28.100"],
  ],
  [
    [0.5, 2, null, "cash"],
    ["0.5", "2.0", "–", "cash"],
  ],
  [
    [5, 250],
    ["5", "250"],
  ],
  [
    [0.00001234, 0.0001],
    ["0.00001234", "0.00010000"],
  ],
  [
    [0, NaN],
    ["0", "–"],
  ],
])("a column of %j lines up its points", (cells, written) => {
  expect(cells.map(columnWriter(cells, "number"))).toEqual(written);
});
