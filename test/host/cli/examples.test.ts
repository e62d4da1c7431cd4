import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../build/paths.ts";
import { csvOf, randomSeries } from "../../support/markets.ts";
import { newBench } from "../support/bench.ts";

const EXAMPLES = join(ROOT, "examples");

test.each(readdirSync(EXAMPLES))("%s runs to a verdict", async (name) => {
  const bench = newBench();
  const prices = randomSeries("BTC", 1, 3226);
  bench.write(
    "btc-daily.csv",
    csvOf({ ...prices, time: prices.time.map((_, day) => Date.UTC(2018, 0, 1 + day)) }),
  );
  const { status, json } = await bench.cli(
    "run",
    bench.write(name, readFileSync(join(EXAMPLES, name), "utf8")),
  );
  expect(status).toBe(0);
  expect(json.nodes.folds.result.folds).toHaveLength(name.startsWith("bitcoin") ? 12 : 7);
});
