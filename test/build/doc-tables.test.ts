import { expect, test } from "vitest";
import { docPages, fillTables } from "../../build/doc-tables.ts";

test("the tables in the docs are those of the code: `npm run docs` rewrites them", () => {
  const pages = docPages().filter(({ text }) => text.includes("<!-- table:"));
  expect(pages).not.toEqual([]);
  for (const { text } of pages) expect(text).toBe(fillTables(text));
});

test("only what stands between the markers is rewritten", () => {
  const page = fillTables("before\n<!-- table:functions -->\nstale\n<!-- /table -->\nafter");
  expect(page).toMatch(/^before\n[^]*`rsi\(x, n = 14\)`[^]*\nafter$/);
  expect(page).not.toContain("stale");
});
