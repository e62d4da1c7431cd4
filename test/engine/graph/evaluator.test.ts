import { expect, test } from "vitest";
import { z } from "zod";
import { Evaluator } from "#engine/graph/evaluator";
import { parseCircuit } from "#engine/graph/parse";
import { Problem } from "#engine/problem";
import { circuitOf } from "../../support/nodes.ts";

// The evaluator knows no node type, so sums of numbers will do.
function setUp() {
  const ran = [];
  const type = (name, inputs, output, run) => ({
    type: name,
    title: name,
    version: 1,
    inputs,
    output,
    settings: z.strictObject({ value: z.number().default(0), work: z.number().default(0) }),
    async run(context) {
      context.admit(context.settings.work, "It");
      ran.push(context.id);
      return { output: await run(context) };
    },
  });
  const port = { name: "in", label: "In", accepts: ["number"] };
  const sum = ({ inputs, settings }) => inputs.in.reduce((total, { value }) => total + value, settings.value);
  const evaluator = new Evaluator([
    type("data", [], "number", ({ settings }) => settings.value),
    type("add", [{ ...port, many: true }], "number", sum),
    type("eager", [{ ...port, early: true }], "number", sum),
    type("say", [port], "text", () => "text"),
    type("fail", [port], "number", () => Promise.reject(new Problem("broken", "It broke."))),
    type("slow", [port], "number", ({ handOn, signal, settings }) => {
      handOn(-1);
      return new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        if (settings.value) setImmediate(resolve, settings.value);
      });
    }),
  ]);
  const evaluate = async (steps, signal = new AbortController().signal) => {
    ran.length = 0;
    const states = await evaluator.evaluate(circuitOf(steps), {
      services: { digest: (text) => text },
      signal,
      allowance: 10,
    });
    return Object.fromEntries(
      [...states].map(([id, state]) => [id, state.done?.output ?? state.error?.message ?? state.status]),
    );
  };
  return { ran, evaluate };
}

const diamond = (right) => [
  ["a", "data", { value: 1 }],
  ["left", "add"],
  ["right", ...right, ["a"]],
  ["end", "add", {}, ["left", "right"]],
];

test("only what changed runs again", async () => {
  const { ran, evaluate } = setUp();
  expect(await evaluate(diamond(["add", { value: 1 }]))).toEqual({ a: 1, left: 1, right: 2, end: 3 });
  expect((await evaluate(diamond(["add", { value: 5 }]))).end).toBe(7);
  expect(ran).toEqual(["right", "end"]);
  await evaluate(diamond(["add", { value: 1 }]));
  expect(ran).toEqual([]);
});

test("a failed or heavy node holds up only what is downstream of it", async () => {
  const { evaluate } = setUp();
  expect(await evaluate(diamond(["fail", {}]))).toEqual({
    a: 1,
    left: 1,
    right: "It broke.",
    end: "blocked",
  });
  expect(await evaluate(diamond(["add", { work: 11 }]))).toEqual({
    a: 1,
    left: 1,
    right: "waiting",
    end: "waiting",
  });
});

test("an early port never sees the final value, even from the cache", async () => {
  const { evaluate } = setUp();
  const steps = [
    ["a", "data"],
    ["slow", "slow", { value: 9 }],
    ["late", "add"],
  ];
  await evaluate(steps);
  expect(await evaluate([...steps, ["early", "eager", {}, ["slow"]]])).toMatchObject({ late: 9, early: -1 });
});

test("a cancelled run leaves its nodes waiting, those that started early too", async () => {
  const controller = new AbortController();
  const outcome = setUp().evaluate(
    [
      ["a", "data"],
      ["slow", "slow"],
      ["early", "eager"],
    ],
    controller.signal,
  );
  setImmediate(() => controller.abort());
  expect(await outcome).toEqual({ a: 0, slow: "waiting", early: "waiting" });
});

// prettier-ignore
test.each([
  ["a cycle", [["x", "add", {}, ["b"]], ["b", "add"]], "would make a cycle"],
  ["a wrong type", [["a", "data"], ["s", "say"], ["b", "add"]], "add takes a number, but say gives a text"],
  ["a full port", [["a", "data"], ["x", "data"], ["b", "say", {}, ["a", "x"]]], "has it already"],
  ["a missing wire", [["b", "add", {}, []]], "Wire a number into add"],
  ["a misspelt type", [["b", "ad", {}, []]], 'Did you mean "add"?'],
  ["a misspelt setting", [["b", "data", { valeu: 1 }]], 'no setting "valeu". Did you mean "value"?'],
  ["a setting of the wrong kind", [["b", "data", { value: "1" }]], '"value" is "1", but must be a number. Remove the quotes.'],
])("%s is refused with the reason", async (_, steps, words) => {
  expect((await setUp().evaluate(steps)).b).toContain(words);
});

test.each([
  ['{\n"nodes": []\n"edges": []}', "not valid JSON on line 3"],
  ['{"format": 2, "nodes": []}', "newer"],
  ['{"nodes": [], "ancor": "2020-01-01"}', 'Did you mean "anchor"?'],
  ['{"nodes": [], "anchor": "01/02/2020"}', "not a date"],
  ['{"nodes": [{"id": "a", "type": "t"}, {"id": "a", "type": "t"}]}', "Two nodes"],
  ['{"nodes": [{"id": "abc", "type": "t"}], "edges": [{"from": "abc", "to": "abd"}]}', 'no node "abd"'],
  [`{"nodes": ${"[".repeat(50)}${"]".repeat(50)}}`, "levels deep"],
])("the circuit file %j is refused", (text, words) => {
  expect(() => parseCircuit(text)).toThrow(words);
});
