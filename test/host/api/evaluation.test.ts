import { expect, test } from "vitest";
import { newBench } from "../support/bench.ts";
import { chain, searched, trend } from "../support/circuits.ts";
import { day, walk } from "../support/prices.ts";

const bars = walk(1, 600);

test("a later evaluation takes the place of an earlier one", async () => {
  const bench = newBench();
  const file = bench.prices("a.csv", bars);
  const { ask } = bench.app();
  const replies = await Promise.all([500, 490, 480].map((bar) => ask(searched(file, day(bar)))));
  expect(replies.map(({ outcome }) => outcome)).toEqual(["superseded", "superseded", "done"]);
});

test("a heavy search waits for Run, and one that is cancelled counts no trial", async () => {
  const bench = newBench();
  const { api, run } = bench.app();
  const ranges = { fast: { from: 1, to: 1000, step: 1 }, slow: { from: 2, to: 1001, step: 1 } };
  const data = { file: bench.prices("a.csv", walk(1, 20_000)) };
  const circuit = chain(day(19_000), { data, strategy: trend(), optimizer: { ranges } });
  const stopped = {
    trials: 1,
    nodes: { strategy: { status: "ok", params: { fast: 5, slow: 20 } }, optimizer: { status: "waiting" } },
  };
  expect(await run(circuit, { heavy: false })).toMatchObject(stopped);
  const running = run(circuit);
  setTimeout(() => void api.cancel(), 100);
  expect(await running).toMatchObject(stopped);
});

test("a Data node that fails stops only what it feeds", async () => {
  const bench = newBench();
  const circuit = searched(bench.prices("a.csv", bars), day(500));
  circuit.nodes.push(
    { id: "lost", type: "data", settings: { file: "lost.csv" } },
    { id: "after", type: "strategy", settings: trend() },
  );
  circuit.edges.push({ from: "lost", to: "after" });
  expect(await bench.app().run(circuit)).toMatchObject({
    evidence: "walk-forward",
    nodes: {
      lost: { error: { code: "missing-file" } },
      after: { status: "blocked" },
      "forward-test": { status: "ok" },
    },
  });
});

test("a file that changes is read again", async () => {
  const bench = newBench();
  const { run } = bench.app();
  const sealedBars = async (count: number) =>
    (await run(chain(day(500), { data: { file: bench.prices("a.csv", bars.slice(0, count)) } }))).timeline
      ?.sealedBars;
  expect([await sealedBars(550), await sealedBars(600)]).toEqual([50, 100]);
});

test("wrong arguments and calls out of turn are refused in words", async () => {
  const { api } = newBench().app();
  await expect(api.reveal("node", "yes" as never)).rejects.toMatchObject({ code: "bad-request" });
  await expect(api.saveCircuit(null, { nodes: 3 } as never)).rejects.toMatchObject({ code: "bad-request" });
  await expect(api.commit("node")).rejects.toMatchObject({ code: "not-evaluated" });
  await expect(api.section("node", "summary", {})).rejects.toMatchObject({ code: "no-section" });
});
