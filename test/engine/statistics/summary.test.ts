import { expect, test } from "vitest";
import { moments, sharpeOfSums } from "#engine/statistics/moments";
import { normal, seededRandom, shuffledOrder } from "#engine/statistics/random";
import { mean, median, quantile, spearman, variance } from "#engine/statistics/summary";

test("summaries", () => {
  expect([mean([1, 2, 6]), variance([1, 3]), median([10, 2, 1]), median([10, 1, 2, 4])]).toEqual([
    3, 1, 2, 3,
  ]);
  expect([0, 0.25, 1].map((p) => quantile([0, 10, 30], p))).toEqual([0, 5, 30]);
  expect([mean([]), median([]), variance([])]).toEqual([NaN, NaN, NaN]);
});

test("Spearman's correlation gives ties their mean rank", () => {
  expect(spearman([1, 2, 3], [9, 4, -100])).toBeCloseTo(-1, 12);
  expect(spearman([1, 2, 2, 3], [1, 3, 2, 4])).toBeCloseTo(Math.sqrt(0.9), 12);
  expect(spearman([1, 1, 1], [1, 2, 3])).toBeNaN();
});

test("moments", () => {
  const found = moments(Float64Array.of(0, 0, 0, 4));
  expect(found).toMatchObject({ count: 4, mean: 1, deviation: 2, sharpe: 0.5 });
  expect(found.skewness).toBeCloseTo(2 / Math.sqrt(3), 12);
  expect(found.kurtosis).toBeCloseTo(7 / 3, 12);
  expect(sharpeOfSums(4, 16, 4)).toBe(0.5);
});

test.each([[[]], [[0.1]], [[0, 0]], [[0.1, 0.1, 0.1]]])(
  "returns of %j have no Sharpe ratio to speak of",
  (returns) => {
    expect(moments(Float64Array.from(returns))).toMatchObject({ deviation: 0, sharpe: 0 });
  },
);

test("a seed repeats, and neighbouring seeds start evenly spread", () => {
  expect(seededRandom(7)()).toBe(seededRandom(7)());
  const firsts = Array.from({ length: 2000 }, (_, seed) => seededRandom(seed)());
  expect(mean(firsts)).toBeCloseTo(0.5, 1);
  expect(variance(firsts)).toBeCloseTo(1 / 12, 2);
  expect(Math.abs(spearman(firsts.slice(1), firsts.slice(0, -1)))).toBeLessThan(0.07);
});

test("normal draws have normal moments", () => {
  const random = seededRandom(1);
  const found = moments(Float64Array.from({ length: 100_000 }, () => normal(random)));
  expect(found.mean).toBeCloseTo(0, 1);
  expect(found.deviation).toBeCloseTo(1, 1);
  expect(found.kurtosis).toBeCloseTo(3, 1);
});

test("every order of a shuffle is as likely", () => {
  const random = seededRandom(1);
  const counts = new Map<string, number>();
  for (let i = 0; i < 6000; i++) {
    const order = shuffledOrder(3, random).join("");
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect([...counts.keys()].sort()).toEqual(["012", "021", "102", "120", "201", "210"]);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(100);
});
