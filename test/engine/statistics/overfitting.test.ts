import { expect, test } from "vitest";
import { moments } from "#engine/statistics/moments";
import { overfittingProbability, splitCount, splitRanks } from "#engine/statistics/overfitting";
import { seededRandom } from "#engine/statistics/random";
import { noise } from "./noise.ts";

const total = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** From returns by candidate, block and bar. */
const summed = (returns: number[][][], score: "sharpe" | "mean" = "sharpe") => ({
  sums: Float64Array.from(returns.flat(), total),
  squares: Float64Array.from(returns.flat(), (block) => total(block.map((value) => value * value))),
  blockBars: returns[0].map((block) => block.length),
  candidates: returns.length,
  score,
});

test("a winner that is at best the median afterwards is overfit", () => {
  const rows = [
    [9, 6, -3, -8],
    [3, 1, 4, 2],
    [-5, -2, 13, 4],
  ];
  const input = summed(
    rows.map((row) => row.map((value) => [value])),
    "mean",
  );
  expect(overfittingProbability(splitRanks(input, 0, splitCount(4)).ranks)).toBe(1);
});

test("any range of splits agrees with scoring each half's returns, with cash, twins and uneven blocks", () => {
  const random = seededRandom(4);
  const returns = Array.from({ length: 69 }, () =>
    [5, 6, 5, 7, 5, 6].map((bars) => [...noise(bars, random, -0.2)]),
  );
  returns.push(
    returns[0],
    returns[1].map((block) => block.map((value) => 3 * value)),
  );
  returns.push(returns[0].map((block) => block.map(() => 0)));
  const scores = (mask: number) =>
    returns.map(
      (blocks) => moments(Float64Array.from(blocks.filter((_, b) => (mask >> b) & 1).flat())).sharpe,
    );
  const masks = [...Array(64).keys()].filter((mask) => mask.toString(2).replaceAll("0", "").length === 3);
  const found = splitRanks(summed(returns), 3, 20);
  masks.slice(3).forEach((mask, split) => {
    const [train, after] = [scores(mask), scores(~mask)];
    const winner = train.findIndex((score) => score > Math.max(...train) - 1e-9);
    const below = after.filter((score) => score < after[winner] - 1e-9).length;
    const tied = after.filter((score) => Math.abs(score - after[winner]) <= 1e-9).length;
    expect(found.ranks[split]).toBeCloseTo((below + (tied + 1) / 2) / 73, 12);
    expect(found.trainScores[split]).toBeCloseTo(train[winner], 12);
    expect(found.testScores[split]).toBeCloseTo(after[winner], 12);
  });
});

test("a planted edge is not overfit in any of the 12,870 splits", () => {
  const random = seededRandom(5);
  const returns = Array.from({ length: 20 }, (_, c) =>
    Array.from({ length: 16 }, () => [...noise(50, random, c === 7 ? 0.4 : 0)]),
  );
  const { ranks } = splitRanks(summed(returns), 0, splitCount(16));
  expect([ranks.length, overfittingProbability(ranks)]).toEqual([12_870, 0]);
});
