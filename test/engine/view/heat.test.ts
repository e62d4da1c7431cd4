import { expect, test } from "vitest";
import { cellColour, heatRange, outlinePath } from "#engine/view/heat";

const edges = (cells, columns) => outlinePath(cells, columns).split("M").length - 1;

test("an outline leaves out the edges between its own cells", () => {
  expect(edges([0, 1, 3, 4], 3)).toBe(8);
});

test("the end of one row does not touch the start of the next", () => {
  expect(edges([2, 3], 3)).toBe(8);
});

test("the scale grows lighter with the figure, and a missing figure has no colour", () => {
  const values = Float64Array.of(NaN, ...Array.from({ length: 21 }, (_, step) => step - 8));
  const range = heatRange(values);
  const [missing, ...colours] = Array.from(values.keys(), (cell) => cellColour({ values }, cell, range));
  const lightness = colours.map((rgb) => 0.3 * rgb![0] + 0.59 * rgb![1] + 0.11 * rgb![2]);
  expect(range).toEqual({ from: -8, to: 12 });
  expect(missing).toBeNull();
  expect(lightness).toEqual(lightness.toSorted((a, b) => a - b));
});
