import { expect, test } from "vitest";
import { graphOf } from "../../../renderer/graph/graph.ts";
import { renameParam, searchedInVain } from "../../../renderer/graph/params.ts";
import { circuitOf, TYPES } from "./node-types.ts";

/** One rule, searched on its own and as part of a mix. */
function searched(long: string) {
  const circuit = circuitOf(
    ["rule-a", "search", "mix", "search-2"],
    ["rule-a>search", "rule-a>mix", "mix>search-2"],
  );
  const [rule, alone, , mixed] = circuit.nodes;
  rule.settings = { long, lines: { line: "sma(close, slow)" }, params: { sum: 5, slow: 50, spare: 1 } };
  alone.settings = { ranges: { sum: [5, 10], slow: [50, 100] }, where: "sum < slow" };
  mixed.settings = { ranges: { "rule_a.sum": [5], sum: [1] }, where: "rule_a.sum > sum" };
  return { circuit, graph: graphOf(circuit, TYPES), rule, alone, mixed };
}

test("a renamed parameter is renamed in formulas and searches, but a function or a text of its name is not", () => {
  const { circuit, graph, rule, alone, mixed } = searched('sum (of("sum", close), sum) > summit');
  renameParam(circuit, graph, "rule-a", "sum", "span");
  expect(rule.settings.long).toBe('sum (of("sum", close), span) > summit');
  expect(rule.settings.params).toEqual({ span: 5, slow: 50, spare: 1 });
  expect(alone.settings).toEqual({ ranges: { span: [5, 10], slow: [50, 100] }, where: "span < slow" });
  expect(mixed.settings).toEqual({ ranges: { "rule_a.span": [5], sum: [1] }, where: "rule_a.span > sum" });
});

test("a removed parameter takes its ranges and the constraints on it", () => {
  const { circuit, graph, alone, mixed } = searched("close > line");
  renameParam(circuit, graph, "rule-a", "slow");
  expect(alone.settings).toEqual({ ranges: { sum: [5, 10] } });
  expect(mixed.settings.where).toBe("rule_a.sum > sum");
});

test.each([
  ["sum(close, 3) > line", ["sum"]],
  ["close > line + sum", []],
])("under %s, the parameters searched in vain are %j", (long, names) => {
  const { circuit, graph } = searched(long);
  expect(searchedInVain(circuit, graph, "rule-a")).toEqual(names);
});
