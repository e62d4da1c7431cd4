import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkFormula } from "#engine/formula/check";
import { indicatorsOf } from "#engine/formula/indicators";
import { operandsOf } from "#engine/formula/interner";
import { createResolver } from "#engine/formula/resolve";
import { steadyValue } from "#engine/formula/steady";
import { RANDOM_VOCABULARY, randomFormula } from "../../support/random-formula.ts";

const vocabulary = {
  lines: { trend: "sma(close, slow)", broken: "clsoe + 1", ping: "pong", pong: "ping" },
  params: ["slow", "kind", "trend.fast", "größe"],
  columns: ["Sentiment"],
  symbols: ["SPY"],
};
const resolve = createResolver(vocabulary);

describe("reading", () => {
  test.each([
    ["CLOSE>trend AND NOT sentiment<=.5", "close > sma(close, slow) and not Sentiment <= 0.5"],
    ["close ≥ 1 && !(open <> 2) || low = −3", "close >= 1 and not open != 2 or low == -3"],
    ["((close)) # the price\n * (1 - (größe - trend.fast))", "close * (1 - (größe - trend.fast))"],
    ["if(kind == “ema”, RSI(close), Month)", 'if(kind == "ema", rsi(close, 14), month())'],
    ["of('spy', crossunder(close, trend))", 'of("SPY", crossover(sma(close, slow), close))'],
  ])("%j", (typed, canonical) => {
    expect(resolve(typed).text).toBe(canonical);
  });

  test.each([
    ["1 + 2 * 3 - 4 - 5", -2],
    ["-2 ^ 2 + 2 ^ 3 ^ 2 + 2 ^ -1", 508.5],
    ["(-2) ^ 2", 4],
    ["1.1% * 1e3", 11],
    ["10%3 + 10 % slow", 3],
    ["5% and true", 1],
    ["true or true and false", 1],
    ["not 1 > 2", 1],
    ["0.1 + 0.2 == 0.3 and not 0.1 + 0.2 > 0.3", 1],
    ["1 / 0 > 1 or true", NaN],
    ['if(kind == "ema", round(slow / 3), 9) + (kind != "sma")', 2],
    ["kind", "ema"],
  ])("%s is %s", (formula, value) => {
    expect(steadyValue(resolve(formula), { slow: 4, kind: "ema" })).toBe(value);
  });

  test("a formula's canonical text means the same formula", () => {
    const sameTree = fc.property(randomFormula(), (formula) => {
      const tree = (expression) => [
        expression.name,
        expression.operator,
        expression.value,
        operandsOf(expression).map(tree),
      ];
      const first = createResolver(RANDOM_VOCABULARY)(formula);
      expect(tree(createResolver(RANDOM_VOCABULARY)(first.text))).toEqual(tree(first));
    });
    fc.assert(sameTree, { seed: 1, numRuns: 500 });
  });

  test("equal parts are one object, inside a function's own formula too", () => {
    expect(operandsOf(resolve("bollingerUpper(close, slow)"))[0]).toBe(resolve("trend"));
    expect(resolve("trend > größe")).toMatchObject({ params: ["größe", "slow"], steady: false });
  });

  test("the user's names shadow calendar fields and functions, but not within a function", () => {
    const own = createResolver({ lines: { trueRange: "1" }, params: ["month", "lag", "time", "__proto__"] });
    expect(own("month + lag(close, lag) + __proto__").params).toEqual(["__proto__", "lag", "month"]);
    expect(own("time > 0 and atr(3) > year").params).toEqual(["time"]);
    expect(own("year").params).toEqual([]);
    expect(() => createResolver({ lines: {}, params: ["low"] })("close < low")).toThrow(/Rename/);
  });

  test("charts get the outermost indicators, over the price only where they are prices", () => {
    const formula = "close > trend and ema(rsi(close), 3) < 30 and sma((high + low) / 2, 5) > trend + atr(5)";
    expect(
      indicatorsOf(resolve(formula)).map(({ expression, overlay }) => [expression.text, overlay]),
    ).toEqual([
      ["sma(close, slow)", true],
      ["ema(rsi(close, 14), 3)", false],
      ["sma((high + low) / 2, 5)", true],
      ["atr(5)", false],
    ]);
  });
});

describe("faults", () => {
  test.each([
    ["clsoe > 1", "clsoe", /Did you mean "close"/, "close"],
    ["1 + (smaa(close, 5))", "smaa", /no function/, "sma"],
    ["ta.std(close, 5)", "ta.std", /no function/, "stdev"],
    ["close > fast", "fast", /Add it as a parameter/, undefined],
    ["constructor", "constructor", /not a column/, undefined],
    ["rsi < 30", "rsi", /is a function/, undefined],
    ["30 < rsi(close) < 70", "30 < rsi(close) < 70", /chained/, "30 < rsi(close) and rsi(close) < 70"],
    ["close > close[1]", "close[1]", /earlier bar/, "lag(close, 1)"],
    ["rsi(14) < 30", "rsi(14)", /series first/, "rsi(close, 14)"],
    ["sma(close)", "sma(close)", /takes 2 arguments, not 1/, undefined],
    ["atr(close, 14)", "atr(close, 14)", /at most 1 argument/, undefined],
    ["sma(20, close)", "close", /cannot change from bar to bar/, undefined],
    ["1 + lag(close, -1)", "lag(close, -1)", /read the future/, undefined],
    ["1 + adx(0.5 * 3)", "adx(0.5 * 3)", /round\(\)/, undefined],
    ["1 + mfi(5)", "mfi(5)", /mfi needs volume/, undefined],
    ["volume > 0", "volume", /this data has none/, undefined],
    ['close == "high"', '"high"', /Text can only/, undefined],
    ["of(SPY, close)", "SPY", /in quotes/, '"SPY"'],
    ['of("SPX", close)', '"SPX"', /no symbol/, '"SPY"'],
    ["1 + broken", "broken", /^In the line "broken": "clsoe"/, undefined],
    ["ping", "ping", /ping → pong → ping/, undefined],
    ["sma(close, 5", "(", /never closed/, undefined],
    ["close)", ")", /closes no bracket/, undefined],
    ["close >", ">", /ends too soon/, undefined],
    ["2 close", "close", /operator/, undefined],
    ["close > 1,5", ",", /decimals/, undefined],
    ["true & false", "&", /"and"/, "and"],
    ['kind == "ema', '"', /closing quote/, undefined],
    ["1e999", "1e999", /too large/, undefined],
  ])("%s", (formula, underlined, message, suggestion) => {
    const faults = checkFormula(formula, vocabulary);
    expect(
      faults.map((fault) => [formula.slice(fault.from, fault.to), fault.message, fault.suggestion]),
    ).toEqual([[underlined, expect.stringMatching(message), suggestion]]);
  });

  test("each unknown name is offered once as a parameter", () => {
    const faults = checkFormula("sma(close, a) > sma(close, b) + a", vocabulary);
    expect(faults.map((fault) => fault.unknownName)).toEqual(["a", "b"]);
  });

  test.each([
    ["long", "1+".repeat(5000) + "1"],
    ["deep", "(".repeat(4000)],
    ["deep", "-".repeat(4000) + "1"],
    ["deep", "1+".repeat(4000) + "1"],
    ["large", "zscore(".repeat(40) + "close" + ", 5)".repeat(40)],
  ])("a formula too %s is refused", (word, formula) => {
    expect(() => resolve(formula)).toThrow(word);
  });

  test.each([(next) => `${next} + ${next}`, (next) => next])(
    "lines cannot blow up or nest without end",
    (line) => {
      const lines = Object.fromEntries(
        Array.from({ length: 5000 }, (_, i) => [`a${i}`, i === 0 ? "close" : line(`a${i - 1}`)]),
      );
      expect(() => createResolver({ lines, params: [] })("a4999")).toThrow(/too large or too deep/);
    },
  );

  test("any text is either read or given a fault within it", () => {
    const pieces = fc.constantFrom(
      ...'( ) , [ ] - ^ < % 1 . " # 😀 close sma of max not kind trend'.split(" "),
      " ",
    );
    const placed = fc.property(fc.string({ unit: pieces }), (text) =>
      checkFormula(text, vocabulary).every(({ from, to }) => from >= 0 && from < to && to <= text.length),
    );
    expect(fc.check(placed, { seed: 1, numRuns: 3000 }).counterexample).toBeNull();
  });
});
