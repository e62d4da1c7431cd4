import { expect, test } from "vitest";
import { newBench } from "../support/bench.ts";
import { chain, frozen, looking, searched, trend } from "../support/circuits.ts";
import { day, rescaled, walk } from "../support/prices.ts";

const bars = walk(1, 600);

async function withHistory() {
  const bench = newBench();
  const circuit = frozen(bench.prices("a.csv", bars), day(500));
  const app = bench.app();
  await app.open(circuit);
  return { bench, app, file: bench.write("a.circuit.json", circuit) };
}

test("the database itself refuses to change or delete an entry", async () => {
  const { bench } = await withHistory();
  expect(() => bench.sql("UPDATE ledger SET at = 0")).toThrow("only grows");
  expect(() => bench.sql("DELETE FROM ledger")).toThrow("only grows");
});

test.each([
  [
    "an edited body",
    `UPDATE ledger SET body = replace(body, '"look":1', '"look":0')`,
    "does not match its hash",
  ],
  ["an edited time", "UPDATE ledger SET at = at - 1 WHERE seq = 4", "entry 4 does not match"],
  ["a deleted row", "DELETE FROM ledger WHERE seq = 3", "entry 3 is missing"],
  ["a cut tail", "DELETE FROM ledger WHERE seq > 4", "should not end at entry 4"],
  ["an emptied table", "DELETE FROM ledger", "should not end at entry 0"],
])("%s is detected, by a new process and by one that is running", async (_, edit, cause) => {
  const { bench, app, file } = await withHistory();
  bench.sql(`DROP TRIGGER ledger_no_update; DROP TRIGGER ledger_no_delete; ${edit}`);
  const error = { code: "ledger-broken", message: expect.stringContaining(cause) };
  expect(await bench.cli("reveal", file)).toEqual({ status: 1, json: { error } });
  await expect(app.api.ledger()).rejects.toMatchObject(error);
  await expect(app.api.reveal("forward-test", true)).rejects.toMatchObject(error);
});

test("trials add up across circuits, copies and restarts, and a repeat adds none", async () => {
  const bench = newBench();
  const [file, copy] = [bench.prices("a.csv", bars), bench.prices("b.csv", rescaled(bars.slice(50), 3))];
  const first = bench.app();
  const trials = async (app: typeof first, circuit) => (await app.run(circuit)).trials;
  expect(await trials(first, searched(file, day(500)))).toBe(6);
  expect(await trials(first, searched(file, day(450)))).toBe(6);
  first.close();

  const app = bench.app();
  expect(await trials(app, searched(copy, day(500)))).toBe(6);
  expect(await trials(app, searched(file, day(500), [3, 5, 8], 4))).toBe(7);
  expect(await trials(app, searched(file, day(500), [5, 8, 13]))).toBe(9);
  expect(await trials(app, frozen(file, day(500), 8))).toBe(9);
  expect(await trials(app, frozen(file, day(500), 9))).toBe(10);
  expect(await trials(app, looking(bench.prices("other.csv", walk(2, 600)), day(500)))).toBe(0);
});

test("rewinding past a symbol's listing does not make another universe", async () => {
  const bench = newBench();
  const file = bench.prices("a.csv", { OLD: bars, NEW: walk(2, 600).slice(400) });
  const { run } = bench.app();
  expect((await run(frozen(file, day(500)))).trials).toBe(1);
  expect((await run(frozen(file, day(300)))).trials).toBe(1);
});

test("a file that bridges two markets merges their histories", async () => {
  const bench = newBench();
  const { run, api } = bench.app();
  await run(frozen(bench.prices("early.csv", bars.slice(0, 250)), day(250), 4));
  await run(frozen(bench.prices("late.csv", bars.slice(300)), day(500), 6));
  expect((await api.ledger()).markets).toHaveLength(2);
  expect((await run(looking(bench.prices("whole.csv", bars), day(200)))).trials).toBe(2);
  expect((await api.ledger()).markets).toMatchObject([{ names: ["early", "late", "whole"], trials: 2 }]);
});

test("a search is one small entry, and running it again writes nothing", async () => {
  const bench = newBench();
  const { run, api } = bench.app();
  const ranges = { fast: { from: 1, to: 100, step: 1 }, slow: { from: 2, to: 101, step: 1 } };
  const circuit = chain(day(500), {
    data: { file: bench.prices("a.csv", bars) },
    strategy: trend(),
    optimizer: { ranges },
  });
  expect((await run(circuit)).trials).toBe(10_000);
  const { entries, head } = await api.ledger();
  expect(entries).toBeLessThanOrEqual(4);
  await run({ ...circuit, anchor: day(400) });
  expect((await api.ledger()).head).toBe(head);
});

test("deleting a circuit leaves its history in the ledger", async () => {
  const { app } = await withHistory();
  await app.api.deleteCircuit("test");
  const [market] = (await app.api.ledger()).markets;
  expect(market.events.map(({ kind }) => kind)).toEqual(["revealed", "committed", "tried", "seen"]);
  expect(market).toMatchObject({ trials: 1, looks: 1 });
});
