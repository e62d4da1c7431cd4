import { expect, test } from "vitest";
import { calibrate } from "../support/calibration.ts";

test.each(["Noise, long only", "Noise, long and short"])(
  "%s holds up at most one time in twenty",
  async (trial) => {
    expect((await calibrate(trial, 200, 1)).shares["holds up"]).toBeLessThanOrEqual(0.05);
  },
);

test("a true Sharpe ratio of 1.5 holds up at least 70% of the time", async () => {
  const { shares, trueSharpe } = await calibrate("Planted trend, long and short", 200, 1);
  expect(trueSharpe).toBeCloseTo(1.5, 1);
  expect(shares["holds up"]).toBeGreaterThanOrEqual(0.7);
});
