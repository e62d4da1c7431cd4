import { expect, test } from "vitest";
import { drawBlocks } from "#engine/statistics/bootstrap";
import { seededRandom } from "#engine/statistics/random";
import { mean } from "#engine/statistics/summary";
import { createSuperiority, superiorityPValue } from "#engine/statistics/superiority";
import { noise } from "./noise.ts";

const BARS = 750;
const blocks = drawBlocks(BARS, 300, 1);

function stateOf(candidates: Float64Array[]) {
  const superiority = createSuperiority(blocks);
  for (const excess of candidates) superiority.add(excess);
  return superiority.state();
}

function search(seed: number, sharpes: number[]) {
  const random = seededRandom(seed);
  return sharpes.map((sharpe) => noise(BARS, random, sharpe));
}

const rejections = (markets: number, sharpes: number[]) =>
  mean(
    Array.from(
      { length: markets },
      (_, seed) => +(superiorityPValue([stateOf(search(seed, sharpes))]) <= 0.05),
    ),
  );

test("on noise it finds an edge about 5% of the time", () => {
  const rate = rejections(400, Array(10).fill(0));
  expect(rate).toBeGreaterThan(0.02);
  expect(rate).toBeLessThan(0.09);
});

test("it finds a planted edge among noise", () => {
  expect(rejections(100, [0.15, ...Array(9).fill(0)])).toBeGreaterThan(0.85);
});

test("plainly poor candidates do not mask a good one", () => {
  const [good, ...poor] = search(1, [0.07, ...Array(30).fill(-0.4)]);
  expect(superiorityPValue([stateOf([good, ...poor])])).toBe(superiorityPValue([stateOf([good])]));
});

test("workers' states merge to the result of one", () => {
  const candidates = search(2, Array(9).fill(0.02));
  const shared = [candidates.slice(0, 4), [], candidates.slice(4)].map(stateOf);
  expect(superiorityPValue(shared)).toBe(superiorityPValue([stateOf(candidates)]));
});

test("the benchmark does not beat itself", () => {
  expect(superiorityPValue([stateOf([new Float64Array(BARS).fill(1e-17)])])).toBe(1);
});
