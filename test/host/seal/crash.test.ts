import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { newBench, SQLITE } from "../support/bench.ts";
import { frozen } from "../support/circuits.ts";
import { day, walk } from "../support/prices.ts";

/** Loaded before the product, it kills the process right after its nth step of writing to the ledger. */
const killer = (steps: number) => `
  const statement = Object.getPrototypeOf(new (require(${JSON.stringify(SQLITE)}))(":memory:").prepare("SELECT 1"));
  const run = statement.run;
  let left = ${steps}, writing = false;
  statement.run = function (...values) {
    const result = run.apply(this, values);
    const commits = writing && this.source === "COMMIT";
    writing = /^(INSERT INTO|UPDATE) ledger/.test(this.source);
    if ((writing || commits) && --left === 0) process.kill(process.pid, "SIGKILL");
    return result;
  };`;

async function prepared(...commands: string[]) {
  const bench = newBench();
  const prices = bench.prices("a.csv", walk(1, 600));
  const [first, second] = [5, 6].map((fast) =>
    bench.write(`${fast}.circuit.json`, frozen(prices, day(500), fast)),
  );
  for (const command of commands)
    for (const file of [first, second]) expect((await bench.cli(command, file)).status).toBe(0);
  return { bench, first, second };
}

/** A copy of the workspace in which the command was killed, before it could print anything. */
async function killedAt(step: number, from: ReturnType<typeof newBench>, words: string[]) {
  const bench = newBench();
  cpSync(from.workspace, bench.workspace, { recursive: true });
  const { status, stdout } = await bench.text(words, ["--require", bench.write("kill.cjs", killer(step))]);
  expect([status === 0, stdout]).toEqual([false, ""]);
  return bench;
}

const stateOf = async (bench, file) => (await bench.cli("run", file)).json.nodes["forward-test"].result.state;

test("a commit killed at any step is either not made, or made whole", async () => {
  const { bench, first } = await prepared("run");
  const states: string[] = [];
  for (const step of [1, 2, 3])
    states.push(await stateOf(await killedAt(step, bench, ["commit", first]), first));
  expect(states).toEqual(["sealed", "sealed", "committed"]);
});

test("a reveal killed at any step leaves the holdout unopened, or opened with its stamp recoverable", async () => {
  const { bench, first, second } = await prepared("commit");
  const outcomes: string[] = [];
  const figures: unknown[] = [];
  for (const step of [1, 2, 3, 4, 5, 6]) {
    const after = await killedAt(step, bench, ["reveal", first]);
    const rival = await after.cli("reveal", second);
    const { json: stamp } = await after.cli("reveal", first, "--accept-seen");
    outcomes.push(`rival exits ${rival.status}, then ${stamp.holdout} look ${stamp.look}`);
    figures.push(stamp.metrics);
  }
  const [unopened, opened] = ["rival exits 0, then spent look 2", "rival exits 3, then clean look 1"];
  expect(outcomes).toEqual([unopened, unopened, opened, opened, opened, opened]);
  expect(figures).toEqual(Array(6).fill(figures[0]));
});

test("two configs racing for one holdout get one first look between them", async () => {
  const { bench, first, second } = await prepared("commit");
  const results = await Promise.all([first, second].map((file) => bench.cli("reveal", file)));
  const told = results.map(({ status, json }) => `${status} ${json.holdout ?? json.error.code}`);
  expect(told.sort()).toEqual(["0 clean", "3 holdout-spent"]);
});

test("the app and two commands racing to reveal one config all get the same stamp", async () => {
  const { bench, first } = await prepared("commit");
  const app = bench.app(first);
  const { circuitId } = await app.api.welcome();
  await app.run(await app.api.loadCircuit(circuitId), { circuitId });
  const racing = [1, 2].map(async () => (await bench.cli("reveal", first)).json);
  const stamps = await Promise.all([
    ...racing,
    Promise.race(racing).then(() => app.api.reveal("forward-test", false)),
  ]);
  expect(stamps).toEqual(Array(3).fill(stamps[0]));
  expect((await app.api.ledger()).markets).toMatchObject([{ looks: 1 }]);
});

test("processes that make one workspace at once all succeed", async () => {
  const { bench, first } = await prepared();
  const results = await Promise.all([1, 2, 3, 4].map(() => bench.cli("commit", first)));
  expect(results).toEqual(Array(4).fill({ status: 0, json: results[0].json }));
});
