import { existsSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { createPool } from "#host/pool/pool";
import { signStamp } from "#host/seal/signature";
import { verifyStamp } from "#host/seal/verify";
import { openDatabase } from "#host/workspace/database";
import { RECORDS } from "#host/workspace/schemas";
import { newBench } from "../support/bench.ts";
import { chain, searched, trend } from "../support/circuits.ts";
import { day, overwritten, walk } from "../support/prices.ts";

const longer = walk(1, 700);
const bars = longer.slice(0, 600);
const verify = (stamp: unknown, ...paths: string[]) =>
  verifyStamp(JSON.stringify(stamp), paths, createPool({ workerFile: "" }));

async function revealed() {
  const bench = newBench();
  const file = bench.prices("a.csv", bars);
  const app = bench.app();
  const stamp = await app.open(searched(file, day(500)));
  app.close();
  return { bench, file, stamp };
}

/** Every copy of a value that has one field changed, removed or added. */
function* tampered(value): Generator {
  if (value === null || typeof value !== "object") {
    yield typeof value === "number" ? value + 1 : typeof value === "string" ? `${value} ` : !value;
    return;
  }
  const entries = Object.entries(value);
  const rebuilt = (some) => (Array.isArray(value) ? some.map(([, part]) => part) : Object.fromEntries(some));
  yield rebuilt([...entries, ["added", 1]]);
  for (const [place, [name, part]] of entries.entries()) {
    yield rebuilt(entries.toSpliced(place, 1));
    for (const changed of tampered(part)) yield rebuilt(entries.with(place, [name, changed]));
  }
}

test("any field edited, removed or added makes a stamp invalid, and the order of fields does not", async () => {
  const { stamp } = await revealed();
  const results = await Promise.all([...tampered(stamp)].map((copy) => verify(copy)));
  expect(results.length).toBeGreaterThan(150);
  expect(results.filter(({ valid }) => valid)).toEqual([]);
  const overflowing = JSON.stringify(stamp).replace(":null", ":1e999");
  expect((await verifyStamp(overflowing, [], createPool({ workerFile: "" }))).valid).toBe(false);
  expect(await verify(Object.fromEntries(Object.entries(stamp).reverse()))).toMatchObject({
    valid: true,
    replayed: false,
  });
});

test("it replays on the same prices, renamed or grown, and on no others", async () => {
  const { bench, stamp } = await revealed();
  expect(await verify(stamp, bench.prices("renamed.csv", longer))).toMatchObject({
    valid: true,
    replayed: true,
  });
  expect(await verify(stamp, bench.prices("other.csv", overwritten(bars, 599, 2)))).toMatchObject({
    valid: false,
    problems: [expect.stringContaining("fingerprint")],
  });
});

test("signing a better figure again does not survive a replay, nor a better outcome its criteria", async () => {
  const { bench, file, stamp } = await revealed();
  const database = openDatabase(bench.workspace, RECORDS);
  const { signature: _, ...content } = stamp;
  const boasts = [
    { metrics: { ...stamp.metrics, totalReturn: 9 } },
    { passed: !stamp.passed },
    { trials: 1 },
  ];
  const forged = boasts.map((boast) => signStamp(database, { ...content, ...boast }));
  database.close();
  const problems = await Promise.all(forged.map(async (copy) => String((await verify(copy, file)).problems)));
  expect(problems).toEqual(
    [/totalReturn is 9/, /outcome does not follow/, /commitment is not the hash/].map((words) =>
      expect.stringMatching(words),
    ),
  );
});

test("a stamp on a sample replays with no data", async () => {
  const stamp = await newBench()
    .app()
    .open(chain(undefined, { data: { sample: "tech-stocks" }, strategy: trend(), "forward-test": {} }));
  expect(await verify(stamp)).toMatchObject({ valid: true, replayed: true });
});

test("the command needs no workspace, and shows the signer", async () => {
  const { bench, file, stamp } = await revealed();
  rmSync(bench.workspace, { recursive: true });
  const json = { valid: true, replayed: true, signer: stamp.signer };
  expect(await bench.cli("verify", bench.write("stamp.json", stamp), "--data", file)).toMatchObject({
    status: 0,
    json,
  });
  expect((await bench.text(["verify", "stamp.json"])).stdout).toContain(stamp.signer);
  expect(await bench.cli("verify", bench.write("junk.json", "[1"))).toMatchObject({
    status: 1,
    json: { valid: false },
  });
  expect(existsSync(bench.workspace)).toBe(false);
});
