import { expect, test } from "vitest";
import { DAY } from "#engine/market/time";
import { fitted, panned, scaled } from "../../../renderer/charts/zoom.ts";

const days = (from, to) => ({ from: from * DAY, to: to * DAY });

test("panning stops at either end and keeps its length", () => {
  expect(fitted(panned(days(10, 30), -2), days(0, 100))).toEqual(days(0, 20));
  expect(fitted(panned(days(10, 30), 9), days(0, 100))).toEqual(days(80, 100));
});

test("zooming keeps the time under the pointer in place", () => {
  expect(scaled(days(0, 100), 0.5, 0.2)).toEqual(days(10, 60));
});

test("zooming out past everything is no zoom, and zooming in never reaches nothing", () => {
  expect(fitted(days(-5, 200), days(0, 100))).toBeNull();
  const { from, to } = fitted(days(50, 50), days(0, 100))!;
  expect(to).toBeGreaterThan(from);
});
