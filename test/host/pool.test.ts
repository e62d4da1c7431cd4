import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cutSeries } from "#engine/market/cut";
import { createPool } from "#host/pool/pool";
import { DIST } from "../../build/paths.ts";
import { marketOf, randomSeries } from "../support/markets.ts";
import { circuitOf, runNodes } from "../support/nodes.ts";
import { scratchFolder } from "../support/scratch.ts";

const LARGE = { work: Infinity };

function poolOf(options) {
  const messages = [];
  const pool = createPool({
    workerFile: join(DIST, "worker.cjs"),
    onMessage: (message) => messages.push(message),
    ...options,
  });
  onTestFinished(() => pool.close());
  return { pool, messages };
}

/** A worker that dies, spins or answers, as its input says. */
function unreliablePool() {
  const workerFile = join(scratchFolder(), "worker.cjs");
  writeFileSync(
    workerFile,
    `const { parentPort } = require("node:worker_threads");
    parentPort.on("message", ({ input }) => {
      if (input === "die") process.exit(9);
      while (input === "spin");
      parentPort.postMessage({ result: input });
    });`,
  );
  return poolOf({ workerFile, workers: 1 }).pool;
}

test("results are identical for any number of workers", async () => {
  const rule = {
    long: "ema(close, fast) > ema(close, slow)",
    short: "close < sma(close, slow)",
    stopLoss: 0.03,
    params: { fast: 5, slow: 50 },
  };
  const ranges = { fast: { from: 2, to: 40, step: 1 }, slow: { from: 50, to: 400, step: 10 } };
  const circuit = circuitOf([
    ["data", "data"],
    ["rule", "strategy", rule],
    ["grid", "optimizer", { ranges }],
    ["folds", "walk-forward"],
  ]);
  const market = marketOf(cutSeries(randomSeries("A", 1, 10_000, 0.01), Infinity));
  const results = [];
  for (const workers of [1, 2, 5]) {
    const { pool, messages } = poolOf({ workers });
    // A key of its own, or the scores would come from the cache.
    const { grid, folds } = await runNodes(
      circuit,
      { data: { ...market, key: `for ${workers}` } },
      { compute: pool },
    );
    expect(messages.filter(({ task }) => task === "sweep").length).toBeGreaterThanOrEqual(workers);
    results.push([grid.result, folds.result]);
  }
  expect(results.slice(1)).toEqual([results[0], results[0]]);
});

test("a small job starts no worker", async () => {
  const { pool, messages } = poolOf();
  expect(await pool.run("countDistinct", [], { work: 1 })).toBe(0);
  expect(messages).toEqual([]);
});

test("a crashed worker fails its job with a message, and the next one runs", async () => {
  const pool = unreliablePool();
  const [crashed, queued] = [pool.run("sweep", "die", LARGE), pool.run("sweep", "alive", LARGE)];
  await expect(crashed).rejects.toMatchObject({
    code: "worker-crashed",
    message: expect.stringContaining("Run it again"),
  });
  expect(await queued).toBe("alive");
});

test("a cancelled job that never yields gives its worker up", async () => {
  const pool = unreliablePool();
  const controller = new AbortController();
  const spinning = pool.run("sweep", "spin", { ...LARGE, signal: controller.signal });
  controller.abort(new Error("cancelled"));
  await expect(spinning).rejects.toThrow("cancelled");
  expect(await pool.run("sweep", "alive", LARGE)).toBe("alive");
});
