import { expect, test } from "vitest";
import { Lru } from "#engine/lru";

test("makes a value once, and drops the one used longest ago", () => {
  const cache = new Lru<number>(2);
  let made = 0;
  const values = ["a", "b", "a", "c", "a", "b"].map((key) => cache.obtain(key, () => ++made));
  expect(values).toEqual([1, 2, 1, 3, 1, 4]);
});

test("forgets a promise that fails", async () => {
  const cache = new Lru<Promise<string>>(2);
  await expect(cache.obtain("a", () => Promise.reject(new Error("Lost")))).rejects.toThrow("Lost");
  expect(await cache.obtain("a", async () => "found")).toBe("found");
});
