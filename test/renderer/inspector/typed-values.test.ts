import fc from "fast-check";
import { expect, test } from "vitest";
import type { SettingSchema } from "#nodes/description";
import { callAt } from "../../../renderer/inspector/formula/call-at.ts";
import { rangeText, readRange } from "../../../renderer/inspector/range-text.ts";
import { readValue, steppedText, valueText } from "../../../renderer/inspector/typed-values.ts";

const percent: SettingSchema = { type: "number", widget: "percent", maximum: 1 };
const count: SettingSchema = { type: "integer", minimum: 1 };
const length: SettingSchema = { anyOf: [count, { type: "string" }] };

test.each<[string, SettingSchema, unknown]>([
  ["7", percent, { value: 0.07 }],
  ["12.5 %", percent, { value: 0.125 }],
  ["101", percent, { refusal: "The most is 100%." }],
  ["2.5", count, { refusal: "Type a whole number." }],
  ["1,5", { type: "number" }, { refusal: "Type a number, such as 20 or 0.5." }],
  ["1e999", { type: "number" }, { refusal: "Type a number, such as 20 or 0.5." }],
  [" ", count, {}],
  ["250", length, { value: 250 }],
  ["2y", length, { value: "2y" }],
  ["250", { type: "string" }, { value: "250" }],
  ["3, 5", { type: "array", items: count }, { value: [3, 5] }],
  ["3, 0", { type: "array", items: count }, { refusal: "The least is 1." }],
  ["2021-02-30", { type: "string", widget: "date" }, { refusal: "Type a date such as 2021-06-30." }],
])("reads %j", (text, schema, expected) => expect(readValue(text, schema)).toEqual(expected));

test("a percentage comes back from its text unchanged", () => {
  const survives = (basisPoints: number) =>
    readValue(valueText(basisPoints / 1e4, percent), percent).value === basisPoints / 1e4;
  expect(fc.check(fc.property(fc.integer({ min: -1e4, max: 1e4 }), survives), { seed: 1 }).failed).toBe(
    false,
  );
});

test("a step moves the last digit, and stops at a bound", () => {
  expect([
    steppedText("0.29", 1, { type: "number" }),
    steppedText("20", -1, count),
    steppedText("1", -1, count),
  ]).toEqual(["0.30", "19", "1"]);
});

test.each([
  ["5, 10; 20", 1, [5, 10, 20]],
  ["-1 to 0.5 step 0.25", 1, { from: -1, to: 0.5, step: 0.25 }],
  ["2..6", 1, { from: 2, to: 6, step: 1 }],
  ["sma, ema", "sma", ["sma", "ema"]],
])("reads the range %j, and what it writes of it", (text, fixed, range) => {
  expect(readRange("n", text, fixed)).toEqual(range);
  expect(readRange("n", rangeText(range), fixed)).toEqual(range);
});

test.each(["10 to", "10 to 20 step", "5 10", "10-20"])("refuses the range %j", (text) => {
  expect(() => readRange("n", text, 1)).toThrow("Give n a list");
});

test.each([
  ["sma(close, ", "sma", 1],
  ["sma(rsi(close, 2), (1 + ", "sma", 1],
  ['of("A,(", ema(', "ema", 0],
  ["sma(close, 5) > ", undefined, undefined],
])("finds the open call in %j", (text, name, argument) => {
  const call = callAt(text, text.length);
  expect([call?.entry.name, call?.argument]).toEqual([name, argument]);
});
