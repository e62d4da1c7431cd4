import { expect, test } from "vitest";
import { changesBetween } from "../../../renderer/home/changes.ts";
import { circuitOf } from "../graph/node-types.ts";

test("names what changed between two runs", () => {
  const before = { ...circuitOf(["data", "rule", "mix"]), anchor: "2020-01-01" };
  const after = { ...circuitOf(["data", "rule", "test"]), anchor: "2019-01-01" };
  before.nodes[1].settings = { size: 2, params: { n: 5 } };
  after.nodes[1].settings = { params: { n: 6, m: 1 } };
  expect(changesBetween(before, after)).toEqual([
    "anchor 2019-01-01",
    "rule size: reset",
    "rule params: n 6, m 1",
    "added test",
    "removed mix",
  ]);
  expect(changesBetween(circuitOf(["data", "rule"]), circuitOf(["data", "rule"], ["data>rule"]))).toEqual([
    "rewired",
  ]);
});
