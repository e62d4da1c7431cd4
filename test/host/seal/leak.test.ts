import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import type { Circuit } from "#engine/graph/circuit";
import { nodeTypes } from "#nodes/registry";
import { newBench } from "../support/bench.ts";
import { trend } from "../support/circuits.ts";
import { type Bar, day, overwritten, walk } from "../support/prices.ts";

// Small jobs would run in this thread, unwatched. Here every one is sent to a worker.
vi.mock("#host/pool/pool", async (original) => {
  const { createPool } = await original<typeof import("#host/pool/pool")>();
  return {
    createPool(options) {
      const pool = createPool(options);
      return { ...pool, run: (task, input, given) => pool.run(task, input, { ...given, work: Infinity }) };
    },
  };
});

const BARS = 700;
const FORWARD = ["sealed", "routed", "held"];

const NODES: [id: string, type: string, settings: Record<string, unknown>, ...from: string[]][] = [
  ["stocks", "data", { file: "stocks.csv" }],
  ["gauge", "data", { file: "gauge.csv", delay: "2 days" }],
  ["rule", "strategy", { ...trend(), trailingStop: 0.05, sizing: "volatility-target" }, "stocks"],
  ["reader", "strategy", { long: 'of("gauge", close > sma(close, 10))' }, "stocks", "gauge"],
  ["ranks", "factor", { score: "change(close, n)", params: { n: 20 }, top: 1, bottom: 1 }, "stocks"],
  ["hold", "buy-and-hold", { rebalance: "monthly" }, "stocks"],
  [
    "switch",
    "regime",
    { routes: [{ when: "close > sma(close, 30)", model: "reader" }], otherwise: "hold", gauge: "A" },
    "reader",
    "hold",
  ],
  ["blend", "portfolio", {}, "rule", "ranks"],
  ["grid", "optimizer", { ranges: { fast: [3, 5, 8], slow: [20, 30] } }, "rule"],
  ["lookbacks", "optimizer", { ranges: { n: [10, 20] } }, "ranks"],
  ["folds", "walk-forward", { folds: 3 }, "grid"],
  ["ranked", "walk-forward", { folds: 3 }, "lookbacks"],
  ["purged", "purged-k-fold", {}, "grid"],
  ["both", "compare", {}, "folds", "ranked"],
  ["overfit", "overfitting", {}, "folds"],
  ["matrix", "window-matrix", {}, "folds"],
  ["noise", "noise-control", { shuffles: 20 }, "folds"],
  ["bands", "monte-carlo", {}, "folds"],
  ["sealed", "forward-test", {}, "folds"],
  ["routed", "forward-test", {}, "switch"],
  ["held", "forward-test", {}, "blend"],
];

const circuitAt = (anchor: number): Circuit => ({
  format: 1,
  name: "Every node",
  anchor: day(anchor),
  nodes: NODES.map(([id, type, settings]) => ({ id, type, settings })),
  edges: NODES.flatMap(([to, , , ...sources]) => sources.map((from) => ({ from, to }))),
});

type Prices = Record<"A" | "B" | "LATE" | "UNLISTED" | "gauge", Bar[]>;

function pricesOf(seed: number, change: (bars: Bar[], seed: number) => Bar[]): Prices {
  const [A, B, LATE, UNLISTED, gauge] = [1, 2, 3, 4, 5].map((n) => change(walk(seed * 10 + n, BARS), n));
  return { A, B, LATE: LATE.slice(150), UNLISTED: UNLISTED.slice(BARS - 20), gauge };
}

/** All that the app and the command line can be made to show before a reveal. */
async function everythingShown({ gauge, ...stocks }: Prices, anchor: number) {
  const bench = newBench();
  bench.prices("stocks.csv", stocks);
  bench.prices("gauge.csv", gauge.toReversed());
  const circuit = circuitAt(anchor);
  const file = bench.write("all.circuit.json", circuit);
  const app = bench.app(file);
  const { api } = app;
  const { circuitId } = await api.welcome();
  const shown: unknown[] = [];
  const texts: string[] = [];

  const reply = await app.run(circuit, { circuitId });
  expect(Object.values(reply.nodes).filter(({ status }) => status !== "ok")).toEqual([]);
  shown.push(reply);
  for (const [id, { sections = [] }] of Object.entries(reply.nodes)) {
    for (const section of sections) {
      const { blocks, choices = [] } = await api.section(id, section.id, {});
      shown.push(blocks);
      for (const table of blocks.filter((block) => block.kind === "table")) {
        texts.push(new TextDecoder().decode((await api.exportTable(id, section.id, table.id)).bytes));
      }
      for (const choice of choices) {
        const chosen = { [choice.id]: choice.options.at(-1)! };
        shown.push(await api.section(id, section.id, { chosen, span: { from: 0, to: 1e15 }, points: 50 }));
      }
    }
  }
  texts.push(new TextDecoder().decode((await api.exportReport()).bytes));
  texts.push((await bench.text(["run", file])).stdout, (await bench.text(["run", file, "--json"])).stdout);
  for (const id of FORWARD) shown.push({ ...(await api.commit(id)), committedAt: null });

  const staged = await api.stageFile(
    null,
    "gauge.csv",
    new Uint8Array(readFileSync(join(bench.folder, "gauge.csv"))),
  );
  for (const at of [null, day(anchor), day(BARS)]) shown.push(await api.previewImport(staged, {}, at));
  shown.push(await app.ask(circuitAt(BARS), { circuitId }));
  await app.run(circuit, { circuitId });
  await Promise.all([api.listMarkets(), api.ledger(), api.listRuns(circuitId)]);
  return { ...app, shown, texts };
}

/** The values that can be found in a message: as numbers, as text, or anywhere in the buffer behind an array. */
function findIn(message: unknown, secrets: Set<number>, met = new Set<unknown>()): number[] {
  if (typeof message === "number") return secrets.has(message) ? [message] : [];
  if (typeof message === "string")
    return (message.match(/\d+\.\d{6,}/g) ?? []).map(Number).filter((value) => secrets.has(value));
  if (typeof message !== "object" || message === null || met.has(message)) return [];
  met.add(message);
  if (!ArrayBuffer.isView(message)) {
    const parts = message instanceof Map || message instanceof Set ? [...message] : Object.values(message);
    return parts.flatMap((part) => findIn(part, secrets, met));
  }
  const bytes = new DataView(message.buffer);
  const isEncoded = message instanceof Uint8Array;
  const found = isEncoded ? findIn(Buffer.from(message).toString("latin1"), secrets) : [];
  for (let at = 0; at + 8 <= bytes.byteLength; at += isEncoded ? 1 : 8) {
    if (secrets.has(bytes.getFloat64(at, true))) found.push(bytes.getFloat64(at, true));
    if (secrets.has(bytes.getFloat64(at))) found.push(bytes.getFloat64(at));
  }
  return found;
}

const valuesOf = (prices: Prices, isWanted: (time: number) => boolean) =>
  new Set(
    Object.values(prices)
      .flat()
      .flatMap(({ time, ...values }) => (isWanted(time) ? Object.values(values) : [])),
  );

test("the circuit has every type of node", () => {
  expect(new Set(NODES.map(([, type]) => type))).toEqual(new Set(nodeTypes.map(({ type }) => type)));
});

test("overwriting the holdout changes nothing, and none of it is in any message or export", async () => {
  const seeds = fc.integer({ min: 1, max: 1e6 });
  await fc.assert(
    fc.asyncProperty(seeds, seeds, fc.integer({ min: 450, max: 650 }), async (seed, otherSeed, anchor) => {
      const real = pricesOf(seed, (bars) => bars);
      const random = pricesOf(seed, (bars, n) => overwritten(bars, anchor, otherSeed * 10 + n + 5));
      const [first, second] = [await everythingShown(real, anchor), await everythingShown(random, anchor)];
      expect(second.shown).toEqual(first.shown);
      expect(second.texts).toEqual(first.texts);

      const sealed = valuesOf(random, (time) => time >= Date.parse(day(anchor)));
      const visible = valuesOf(random, (time) => time < Date.parse(day(anchor)));
      for (const messages of [second.heard, second.toWorkers]) {
        expect(findIn(messages, sealed)).toEqual([]);
        // The same search does find the prices that may be there.
        expect(findIn(messages, visible).length).toBeGreaterThan(anchor);
      }
      expect(findIn(second.texts, sealed)).toEqual([]);

      const stamps = await Promise.all([first, second].map(({ api }) => api.reveal("sealed", false)));
      expect(stamps[1].commitment).toBe(stamps[0].commitment);
      expect(stamps[1].metrics).not.toEqual(stamps[0].metrics);
    }),
    { seed: 1, numRuns: 2, endOnFailure: true },
  );
}, 180_000);
