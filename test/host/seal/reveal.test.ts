import { expect, test } from "vitest";
import { DAY, isoTime, parseTime } from "#engine/market/time";
import { newBench } from "../support/bench.ts";
import { chain, frozen, looking, searched, trend } from "../support/circuits.ts";
import { day, overwritten, rescaled, walk } from "../support/prices.ts";

const longer = walk(1, 700);
const bars = longer.slice(0, 600);
const NODE = "forward-test";

function ready() {
  const bench = newBench();
  const file = bench.prices("a.csv", bars);
  return { ...bench.app(), bench, file, circuit: frozen(file, day(500)) };
}

test("sealed, committed, revealed, and asking again gives the same", async () => {
  const { api, forward, circuit, bench, close } = ready();
  expect(await forward(circuit)).toMatchObject({
    status: { state: "sealed" },
    outlook: { bars: 100, status: "clean", look: 1 },
  });
  await expect(api.reveal(NODE, true)).rejects.toMatchObject({ code: "not-committed" });
  const commitment = await api.commit(NODE);
  expect(await api.commit(NODE)).toEqual(commitment);
  expect((await forward(circuit)).status).toEqual({ state: "committed", commitment });
  const stamp = await api.reveal(NODE, false);
  expect(stamp).toMatchObject({
    ...commitment,
    holdout: "clean",
    look: 1,
    neverSeen: null,
    metrics: { bars: 100 },
  });
  close();

  const again = bench.app();
  expect((await again.forward({ ...circuit, anchor: undefined })).status).toEqual({
    state: "revealed",
    stamp,
  });
  expect(await again.api.reveal(NODE, false)).toEqual(stamp);
});

test("the stamp's return is that of the holdout's prices", async () => {
  const { open, file } = ready();
  const strategy = { long: "close > 0", costBps: 0, fill: "close" };
  const criteria = { minSharpe: -99, maxDrawdown: 1, minTrades: 2 };
  const stamp = await open(chain(day(500), { data: { file }, strategy, [NODE]: { criteria } }));
  expect(stamp.metrics.totalReturn).toBeCloseTo(bars[599].close / bars[499].close - 1, 10);
  expect([stamp.passed, ...stamp.checks.map(({ passed }) => passed)]).toEqual([false, true, true, false]);
});

test("an edit upstream outdates the commitment and says what changed, and undoing it restores it", async () => {
  const { api, forward, circuit, file, bench } = ready();
  await forward(circuit);
  await api.commit(NODE);
  const changes = async (edited) => JSON.stringify((await forward(edited)).status["outdated"].changes);
  expect(await changes(frozen(file, day(500), 6))).toMatch(
    /params.* of .*strategy.*were fast 5, slow 20, and are now fast 6/,
  );
  await expect(api.reveal(NODE, true)).rejects.toMatchObject({ code: "commitment-outdated" });
  expect(await changes(frozen(file, day(490)))).toContain(`The anchor was ${day(500)}`);
  expect(await changes(frozen(bench.prices("b.csv", bars.slice(5)), day(500)))).toContain("visible prices");
  expect(await changes(frozen(bench.prices("c.csv", longer), day(500)))).toContain("had 100 bars");
  expect(await changes(frozen(bench.prices("d.csv", overwritten(bars, 500, 2)), day(500)))).toContain(
    "sealed prices",
  );

  const delayed = frozen(file, day(500));
  delayed.nodes[0].settings.delay = "2 days";
  expect(await changes(delayed)).toContain("delay");

  await forward(circuit);
  expect(await api.reveal(NODE, false)).toMatchObject({ trials: 1, trialsAtReveal: 2 });
});

test("ids, names, positions, paths and written-out defaults are no part of a commitment", async () => {
  const { api, forward, run, circuit, bench } = ready();
  await forward(circuit);
  const commitment = await api.commit(NODE);
  const moved = frozen(bench.prices("renamed.csv", bars), day(500));
  moved.nodes[1] = {
    id: "rule",
    type: "strategy",
    settings: { costBps: 10, ...trend() },
    position: { x: 9, y: 9 },
  };
  const edges = [
    { from: "rule", to: NODE },
    { from: "data", to: "rule" },
  ];
  const { nodes } = await run({ ...moved, name: "Another", edges });
  expect(nodes[NODE].forward?.status).toEqual({ state: "committed", commitment });
});

test("a second config on the same dates is refused, unless it is marked as spent", async () => {
  const { open, api, forward, circuit, file, bench } = ready();
  const first = await open(circuit);
  const second = frozen(bench.prices("copy.csv", rescaled(bars, 2)), day(500), 6);
  await expect(open(second)).rejects.toMatchObject({ code: "holdout-spent" });
  expect(await api.reveal(NODE, true)).toMatchObject({ holdout: "spent", look: 2 });
  expect((await forward(frozen(file, day(500), 7))).outlook).toMatchObject({ status: "spent", look: 3 });
  expect((await forward(circuit)).status).toEqual({ state: "revealed", stamp: first });
});

test("a rewound holdout is seen, and its never-seen part is scored alone", async () => {
  const { open, run, file } = ready();
  await run(looking(file, day(550)));
  await expect(open(searched(file, day(500)))).rejects.toMatchObject({ code: "holdout-seen" });
  expect(await open(searched(file, day(500)), true)).toMatchObject({
    holdout: "seen",
    look: 1,
    evidence: "walk-forward",
    neverSeen: { first: isoTime(parseTime(day(550))), metrics: { bars: 50 } },
  });
});

test("a holdout is only as clean as its most-seen symbol, even one that is only read", async () => {
  const { run, forward, circuit, bench } = ready();
  const gauge = bench.prices("gauge.csv", walk(2, 600));
  await run(looking(gauge, day(600)));
  expect((await forward(circuit)).outlook.status).toBe("clean");
  circuit.nodes.push({ id: "joined", type: "data", settings: { file: gauge } });
  circuit.edges.push({ from: "joined", to: "strategy" });
  expect((await forward(circuit)).outlook.status).toBe("seen");
});

test("with no bar past the anchor all still runs, and there is nothing to commit", async () => {
  const { api, forward, file } = ready();
  expect((await forward(frozen(file, "2100-01-01"))).outlook).toMatchObject({ bars: 0, last: null });
  await expect(api.commit(NODE)).rejects.toMatchObject({ code: "no-holdout" });
});

/** All that the node shows, as text. */
async function shown({ run, api }: ReturnType<typeof ready>, circuit) {
  const { sections = [], findings, forward } = (await run(circuit)).nodes[NODE];
  const views = await Promise.all(sections.map(({ id }) => api.section(NODE, id, {})));
  const charts = views.flatMap(({ blocks }) => blocks).filter((block) => block.kind === "time-chart");
  return {
    status: forward?.status,
    last: Math.max(...charts.map(({ extent }) => extent!.to)),
    text: JSON.stringify([findings, views]),
  };
}

test("newer bars of a re-adjusted copy are paper traded, apart from the stamp", async () => {
  const app = ready();
  const stamp = await app.open(app.circuit);
  const paper = await shown(app, frozen(app.bench.prices("newer.csv", rescaled(longer, 0.25)), day(500)));
  expect(paper.status).toEqual({ state: "revealed", stamp });
  expect(paper.last).toBeGreaterThanOrEqual(longer[699].time);
  expect(paper.text).not.toContain("differ from the stamped");
  const [{ revealed, looks }] = (await app.api.ledger()).markets;
  expect({ revealed, looks }).toEqual({
    revealed: [{ from: bars[500].time, to: longer[699].time + DAY }],
    looks: 1,
  });
});

test("revised history is reported, and never swapped in", async () => {
  const app = ready();
  const stamp = await app.open(app.circuit);
  const revised = longer.map((bar, index) =>
    index === 520 || index === 530 ? rescaled([bar], 1.05)[0] : bar,
  );
  const paper = await shown(app, frozen(app.bench.prices("newer.csv", revised), day(500)));
  expect(paper.status).toEqual({ state: "revealed", stamp });
  expect(paper.text).toContain("differ from the stamped ones on 2 bars");
});
