import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csvOf, randomSeries } from "../../support/markets.ts";
import { circuitOf } from "../../support/nodes.ts";
import { newBench } from "../support/bench.ts";

test("a report does not grow with the bars", async () => {
  const sizeOn = async (bars) => {
    const bench = newBench();
    const series = randomSeries("A", 1, bars, 0.001);
    bench.write("a.csv", csvOf({ ...series, time: series.time.map((_, bar) => bar * 60_000) }));
    const circuit = circuitOf([
      ["data", "data", { file: "a.csv" }],
      ["hold", "buy-and-hold"],
    ]);
    await bench.cli("report", bench.write("a.circuit.json", circuit), "--out", "a.html");
    return statSync(join(bench.folder, "a.html")).size;
  };
  expect(await sizeOn(60_000)).toBeLessThan(1.5 * (await sizeOn(6000)));
});
