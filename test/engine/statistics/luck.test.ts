import { expect, test } from "vitest";
import { barsNeeded, holdoutPower, luck, probabilisticSharpe } from "#engine/statistics/luck";

test("the deflated Sharpe ratio of Bailey and López de Prado, 2014", () => {
  const track = { sharpe: 2.5 / Math.sqrt(250), count: 1250, skewness: -3, kurtosis: 10 };
  expect(luck(100, 0.002)).toBeCloseTo(0.113172, 6);
  expect(probabilisticSharpe(track, luck(100, 0.002))).toBeCloseTo(0.900397, 6);
});

test("the probabilistic Sharpe ratio of Bailey and López de Prado, 2012", () => {
  expect(probabilisticSharpe({ sharpe: 0.458, count: 24, skewness: -2.448, kurtosis: 10.164 })).toBeCloseTo(
    0.913361,
    6,
  );
});

test("luck grows from nothing with the trials", () => {
  expect(luck(1, 0.5)).toBe(0);
  expect(luck(100, 1 / 756) * Math.sqrt(252)).toBeCloseTo(1.461, 3);
});

test("a Bitcoin rule that looks sure alone is doubtful as the best of 25", () => {
  const track = { sharpe: 0.94 / Math.sqrt(365), count: 2130, skewness: 0.74, kurtosis: 13.1 };
  const bar = luck(25, 1 / 2130);
  expect(bar * Math.sqrt(365)).toBeCloseTo(0.83, 2);
  expect(probabilisticSharpe(track)).toBeCloseTo(0.989, 2);
  expect(probabilisticSharpe(track, bar)).toBeCloseTo(0.61, 2);
  const count = barsNeeded(track, bar)!;
  expect(count / 365).toBeCloseTo(15, 0);
  expect(probabilisticSharpe({ ...track, count }, luck(25, 1 / count))).toBeCloseTo(0.95, 3);
});

test("what is undefined is null", () => {
  expect(probabilisticSharpe({ sharpe: 1, count: 1, skewness: 0, kurtosis: 3 })).toBeNull();
  expect(barsNeeded({ sharpe: -0.01, count: 500, skewness: 0, kurtosis: 3 }, 0)).toBeNull();
});

test("a year's holdout confirms a true Sharpe ratio of 1 about a quarter of the time", () => {
  expect(holdoutPower(1)).toBeCloseTo(0.2595, 4);
  expect(holdoutPower(5, 0)).toBeCloseTo(0.05, 9);
});
