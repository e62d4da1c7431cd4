import { expect, test } from "vitest";
import { DAY } from "#engine/market/time";
import { clamped, seenEdge, shadingOf, snapped } from "../../../renderer/timeline/ledger-shading.ts";

const days = ([from, to]: number[]) => ({ from: from * DAY, to: to * DAY });
const market = (seen, revealed: number[][] = []) => ({
  first: 0,
  last: 99 * DAY,
  barLength: DAY,
  seen: seen.map(days),
  revealed: revealed.map(days),
});

test("dates are tiled by the strongest thing known of them", () => {
  const tiles = shadingOf(market([[-20, 80]], [[70, 90]]), 50 * DAY);
  expect(tiles.map(({ kind, from, to }) => [kind, from / DAY, to / DAY])).toEqual([
    ["visible", 0, 50],
    ["seen", 50, 70],
    ["revealed", 70, 90],
    ["never-seen", 90, 100],
  ]);
});

test.each([
  ["is the anchor of a market never rewound", market([[0, 50]]), 50],
  ["runs on through revealed dates", market([[0, 60]], [[60, 75]]), 75],
  ["passes over a weekend", market([[0, 60]], [[62, 75]]), 75],
  ["stops at a hole", market([[0, 60]], [[70, 100]]), 60],
  ["is the end once all is known", market([[0, 60]], [[60, 100]]), 100],
])("the seen edge %s", (_, map, edge) => {
  expect(seenEdge(map, 50 * DAY)).toBe(edge * DAY);
});

test("an anchor keeps one bar visible, and snaps to midnight unless the market is short", () => {
  const minutes = { ...market([]), barLength: 60_000 };
  expect(clamped(market([]), -DAY)).toBe(DAY);
  expect(snapped(minutes, 3.3 * DAY)).toBe(3 * DAY);
  expect(snapped({ ...minutes, last: 5 * DAY }, 3.25 * DAY + 9)).toBe(3.25 * DAY);
});
