import fc from "fast-check";
import { expect, test } from "vitest";
import { renderReport } from "#host/report/html";
import { inputWith, stampWith } from "./input.ts";

const tagsOf = (page) => page.match(/<\/?[\w-]+|\s[\w-]+="/g);
const headerOf = (input) =>
  /<header>.*<\/header>/s
    .exec(renderReport(input))[0]
    .replace(/<[^>]*>|\s+/g, " ")
    .replace(/ +/g, " ");

test("a name adds no element or attribute, wherever it stands", () => {
  const plain = renderReport(inputWith("Trend"));
  expect(tagsOf(renderReport(inputWith('"><b x="1">&')))).toEqual(tagsOf(plain));
});

test("needs no script and no other file", () => {
  expect(renderReport(inputWith("Trend"))).not.toMatch(
    /<script|<link|<img|\s(?:src|href|on\w+)=|url\(|@import/,
  );
});

test("draws every kind of block, the circuit and the stamp", () => {
  const page = renderReport(inputWith("Trend"));
  expect(page.match(/role="img"/g)).toHaveLength(6);
  for (const text of [
    "Doubtful",
    "0.67",
    "−25.0%",
    "long: Trend",
    "c0ffee",
    "Raised to 12",
    "not investment advice",
  ]) {
    expect(page).toContain(text);
  }
});

test("the evidence never stands without the outcome and the holdout's status", () => {
  const input = inputWith("Trend");
  expect(headerOf(input)).toMatch(
    /Walk-forward Outcome Passed .* Holdout Spent, look 3 .* SPENT HOLDOUT: look 3/,
  );
  expect(headerOf({ ...input, holdout: { state: "sealed" } })).toMatch(/Outcome Doubtful .* Holdout Sealed/);
  const clean = {
    state: "revealed",
    stamp: { ...stampWith("Trend"), holdout: "clean", look: 1, passed: false },
  };
  expect(headerOf({ ...input, holdout: clean })).toMatch(
    /^(?!.*SPENT).*Outcome Failed .* Holdout Clean, look 1/,
  );
});

test("says how much of a long table it left out", () => {
  const rows = Array.from({ length: 1234 }, (_, at) => ({ cells: [at] }));
  const page = renderReport(
    inputWith("Trend", [
      { kind: "table", id: "t", title: "T", columns: [{ label: "N", unit: "count" }], rows },
    ]),
  );
  expect(page).toContain("The first 25 of 1,234 rows");
});

test("draws flat, empty and holed lines with real coordinates", () => {
  const values = fc.array(fc.constantFrom(NaN, 0, -1, 1, 1e9), { maxLength: 4 });
  const style = fc.constantFrom("line", "area", "bars", "points");
  const property = fc.property(values, style, fc.boolean(), (some, look, log) => {
    const time = Float64Array.from(some.keys(), (day) => day * 86_400_000);
    const lines = [{ label: "A", values: Float64Array.from(some), style: look }];
    const page = renderReport(
      inputWith("Trend", [{ kind: "time-chart", title: "T", unit: "number", time, lines, log }]),
    );
    expect(page).not.toMatch(/NaN|Infinity|undefined/);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
