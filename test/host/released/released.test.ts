// What each release stored must open in every later one. Add a folder for a new format, and never edit an old one.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { newBench } from "../support/bench.ts";
import { FIXTURES, restore } from "./restore.ts";

describe.each(readdirSync(FIXTURES))("what %s stored", (release) => {
  const [prices, circuitFile, stampFile] = ["made-up.csv", "trend.circuit.json", "stamp.json"].map((name) =>
    join(FIXTURES, release, name),
  );
  const stamp = JSON.parse(readFileSync(stampFile, "utf8"));
  const { trials, signer } = stamp;

  test("its workspace opens whole, and its saved circuit adds no trial", async () => {
    const { api, run } = restore(release).app();
    const ledger = await api.ledger();
    expect(ledger).toMatchObject({ signer, markets: [{ names: ["made-up"], trials, looks: 1 }] });
    expect(await api.listMarkets()).toMatchObject([{ name: "made-up" }]);
    const [{ id }] = await api.listCircuits();
    expect(await api.listRuns(id)).not.toEqual([]);

    expect(await run(await api.loadCircuit(id), { circuitId: id })).toMatchObject({ trials });
    expect(await api.reveal("forward-test", false)).toEqual(stamp);
    expect((await api.ledger()).head).toBe(ledger.head);
  });

  test("its circuit file, on the prices read afresh, finds the same trials and stamp", async () => {
    const bench = restore(release);
    bench.sql("DELETE FROM reads", "prices.db");
    expect(await bench.cli("run", circuitFile)).toMatchObject({
      status: 0,
      json: { trials, nodes: { "forward-test": { result: { state: "revealed", stamp } } } },
    });
  });

  test("its holdout stays spent for another config", async () => {
    const { api, open } = restore(release).app();
    const circuit = await api.loadCircuit((await api.listCircuits())[0].id);
    circuit.nodes[1].settings.costBps = 5;
    expect(await open(circuit, true)).toMatchObject({ holdout: "spent", look: 2, signer });
  });

  test("its stamp verifies and replays with no workspace", async () => {
    expect(await newBench().cli("verify", stampFile, "--data", prices)).toMatchObject({
      status: 0,
      json: { valid: true, replayed: true, signer },
    });
  });
});
