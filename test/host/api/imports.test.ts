import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTime } from "#engine/market/time";
import { newBench } from "../support/bench.ts";
import { chain } from "../support/circuits.ts";
import { type Bar, day, overwritten, rescaled, walk } from "../support/prices.ts";

const bars = walk(1, 700);

function importer() {
  const bench = newBench();
  const app = bench.app();
  async function stage(prices: Bar[], name = "a.csv") {
    const bytes = readFileSync(bench.prices("upload.csv", prices));
    const id = await app.api.stageFile(null, name, bytes.subarray(0, 1000));
    return app.api.stageFile(id, name, bytes.subarray(1000));
  }
  const finish = async (prices: Bar[], anchor = day(400)) =>
    app.api.finishImport(await stage(prices), {}, anchor);
  return { ...app, bench, stage, finish };
}

test("a preview has dates only until there is an anchor, and then no row from past it", async () => {
  const { api, stage } = importer();
  const id = await stage(bars.slice(0, 500).reverse());
  const preview = await api.previewImport(id, {}, null);
  expect(preview).toMatchObject({
    market: { name: "a", anchor: parseTime(day(400)), known: false, symbols: [{ bars: 500 }] },
  });
  expect(preview.rows).toBeUndefined();
  const { rows, sealedBars } = await api.previewImport(id, {}, day(2));
  expect([rows, sealedBars]).toEqual([bars.slice(0, 2).map((bar) => ({ ...bar, symbol: "a" })), 498]);
  expect((await api.ledger()).markets).toEqual([]);
});

test("importing again never moves the seal", async () => {
  const { api, stage, finish } = importer();
  await finish(bars.slice(0, 500));
  const preview = await api.previewImport(await stage(bars, "other.csv"), {}, day(450));
  expect(preview).toMatchObject({
    market: { anchor: parseTime(day(400)), known: true },
    spend: { bars: 50, barsLeft: 250 },
  });
  expect(preview.rows).toBeUndefined();
  await expect(finish(bars, day(450))).rejects.toMatchObject({ code: "needs-consent" });
});

test("a longer file extends the market, even when it has been adjusted again", async () => {
  const { api, run, finish } = importer();
  const { settings } = await finish(bars.slice(0, 500));
  expect(await finish(rescaled(bars.slice(450), 0.5))).toMatchObject({
    settings,
    findings: [{ code: "market-extended" }],
  });
  expect(await api.listMarkets()).toMatchObject([{ id: settings.market, symbols: [{ bars: 700 }] }]);
  const { timeline } = await run(chain(day(700), { data: settings }), { unseal: true });
  expect(timeline!.price.values.at(-1)).toBeCloseTo(bars[699].close, 8);
});

test("revised history is an entry of its own, under the same seal", async () => {
  const { api, finish } = importer();
  await finish(bars.slice(0, 500));
  expect((await finish(overwritten(bars, 490, 2))).findings).toMatchObject([{ code: "history-revised" }]);
  const listed = (await api.listMarkets()).map(({ symbols, anchor }) => [symbols[0].bars, anchor]);
  expect(listed).toEqual([700, 500].map((count) => [count, parseTime(day(400))]));
});

test("an imported circuit runs from the command line too", async () => {
  const { bench, finish } = importer();
  const { settings } = await finish(bars);
  const { json } = await bench.cli(
    "run",
    bench.write("a.circuit.json", chain(undefined, { data: settings })),
  );
  expect(json.nodes.data.result.sealedBars).toBe(300);
});

test("a file that cannot be read says why, and a name cannot leave the import's folder", async () => {
  const { api, stage } = importer();
  const id = await api.stageFile(null, "notes.csv", new TextEncoder().encode("no prices here"));
  expect((await api.previewImport(id, {}, null)).error?.message).toContain("notes.csv");
  await api.discardImport(id);
  await expect(api.previewImport(id, {}, null)).rejects.toMatchObject({ code: "no-import" });
  expect((await api.finishImport(await stage(bars, "../up.csv"), {}, day(400))).settings.file).toBe("up.csv");
});
