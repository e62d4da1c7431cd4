import { expect, test } from "vitest";
import { DAY, dayOf, parseTime, weekdayOf } from "#engine/market/time";
import { newBench } from "../support/bench.ts";
import { looking } from "../support/circuits.ts";
import { coarser, day, rescaled, START, walk } from "../support/prices.ts";

const bars = walk(1, 1000);
const at = (index: number) => parseTime(day(index));

/** A market sealed at bar 700. */
async function sealed() {
  const bench = newBench();
  const app = bench.app();
  const file = bench.prices("a.csv", bars.slice(100));
  await app.run(looking(file, day(700)));
  const outcome = async (copy, anchor: string) =>
    (await app.ask(looking(bench.prices("copy.csv", copy), anchor))).outcome;
  return { ...app, bench, file, outcome };
}

test("a new market has its last fifth sealed, and keeps that seal when it grows", async () => {
  const bench = newBench();
  const { run } = bench.app();
  expect((await run(looking(bench.prices("a.csv", bars.slice(0, 500))))).timeline).toMatchObject({
    anchor: at(400),
    sealedBars: 100,
  });
  expect((await run(looking(bench.prices("b.csv", bars)))).timeline).toMatchObject({
    anchor: at(400),
    sealedBars: 600,
  });
});

test("rewinding is free, its dates stay seen, and so is coming back", async () => {
  const { run, file } = await sealed();
  const { timeline } = await run(looking(file, day(300)));
  expect(timeline).toMatchObject({ seen: [{ from: at(100), to: at(700) }], revealed: [] });
  expect(timeline!.price.time.at(-1)).toBe(at(299));
  expect((await run(looking(file))).timeline!.anchor).toBe(at(700));
});

test("going forward asks first, says what it spends, and records nothing until then", async () => {
  const { ask, run, api, file } = await sealed();
  const { head } = await api.ledger();
  const spend = { bars: 50, barsLeft: 250, safeAnchor: at(700) };
  expect(await ask(looking(file, day(750)))).toEqual({ outcome: "needs-consent", spend });
  expect((await api.ledger()).head).toBe(head);
  await run(looking(file, day(750)), { unseal: true });
  expect((await run(looking(file))).timeline!.anchor).toBe(at(750));
  expect(await ask(looking(file, day(751)))).toMatchObject({ spend: { bars: 1 } });
});

test("no copy of the market gets round the seal", async () => {
  const { outcome } = await sealed();
  expect(await outcome(rescaled(bars, 0.5), day(701))).toBe("needs-consent");
  expect(await outcome(bars.slice(800), "2100-01-01")).toBe("needs-consent");
  expect(await outcome(bars.slice(100, 600), "2100-01-01")).toBe("done");
  expect(await outcome(bars, "2100-01-01")).toBe("needs-consent");
});

test("a weekly bar that straddles the seal needs consent", async () => {
  const { outcome, ask, bench } = await sealed();
  const weeks = coarser(bars, (time) => dayOf(time) - weekdayOf(time));
  expect(weekdayOf(at(700))).toBe(4);
  expect(await outcome(weeks, day(700))).toBe("needs-consent");
  // From the Monday after, all of that bar is before the anchor, and still not before the seal.
  for (const anchor of [day(704), day(800)]) {
    const reply = await ask(looking(bench.prices("weeks.csv", weeks), anchor));
    expect(reply).toMatchObject({ spend: { safeAnchor: at(697) } });
  }
  expect(await outcome(weeks, day(697))).toBe("done");
});

test("a day stamped at its opening bell, or a month on its last day, does not reach past the seal", async () => {
  const bench = newBench();
  const { run, ask } = bench.app();
  const weekdays = bars.filter(({ time }) => weekdayOf(time) <= 5);
  const atBell = (some) => some.map((bar) => ({ ...bar, time: bar.time + DAY * 0.6 }));
  const monthOf = (time: number) => new Date(time).toISOString().slice(0, 7);
  const outcome = async (copy) => (await ask(looking(bench.prices("copy.csv", copy), "2016-12-01"))).outcome;
  await run(looking(bench.prices("a.csv", bars), "2016-12-01"));
  expect(await outcome(atBell(weekdays))).toBe("done");
  expect(await outcome(coarser(bars, monthOf, "last"))).toBe("done");
  expect(await outcome(atBell(bars))).toBe("needs-consent");
});

test("older history and other markets need no consent", async () => {
  const { outcome } = await sealed();
  expect(await outcome(bars, day(700))).toBe("done");
  expect(await outcome(walk(2, 1000), day(900))).toBe("done");
});

test("hourly bars inherit the seal of the daily ones", async () => {
  const bench = newBench();
  const { run, ask } = bench.app();
  const hourly = walk(3, 24 * 200, DAY / 24);
  await run(looking(bench.prices("daily.csv", coarser(hourly, dayOf)), day(120)));
  const file = bench.prices("hourly.csv", hourly);
  expect((await run(looking(file))).timeline!.anchor).toBe(at(120));
  expect(await ask(looking(file, day(121)))).toMatchObject({ spend: { bars: 24 } });
});

test("an anchor far ahead does not make bars seen that have yet to come", async () => {
  const bench = newBench();
  const { run } = bench.app();
  await run(looking(bench.prices("a.csv", bars.slice(0, 500)), "2100-01-01"));
  const { timeline } = await run(looking(bench.prices("a.csv", bars)));
  expect(timeline).toMatchObject({ anchor: at(500), sealedBars: 500, seen: [{ from: START, to: at(500) }] });
});

test("a symbol listed after the anchor does not exist, and an anchor before all bars seals nothing", async () => {
  const bench = newBench();
  const { run } = bench.app();
  const file = bench.prices("a.csv", { OLD: bars, NEW: walk(2, 1000).slice(900) });
  expect((await run(looking(file, "1990-01-01"))).nodes.data.error?.code).toBe("no-visible-bars");
  expect((await run(looking(file, day(800)))).nodes.data.market).toMatchObject({
    symbols: ["OLD"],
    offered: ["OLD"],
  });
});
