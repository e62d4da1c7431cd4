import { expect, test } from "vitest";
import { valuesOfFormula } from "../../support/plain-evaluator.ts";
import fixture from "./fixtures/talib.json" with { type: "json" };

const near = (value: number | null) => (value === null ? NaN : expect.closeTo(value, 6));

test.each(Object.entries(fixture.values))("%s agrees with TA-Lib", (formula, expected: (number | null)[]) => {
  const found = valuesOfFormula(formula, fixture.columns);
  // TA-Lib holds the MACD line back until its signal line is ready too.
  const from = formula.startsWith("macd(") ? expected.findIndex((value) => value !== null) : 0;
  expect(found.slice(from)).toEqual(expected.slice(from).map(near));
});
