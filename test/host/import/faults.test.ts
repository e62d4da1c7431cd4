import fc from "fast-check";
import { expect, test } from "vitest";
import { ReadProblem } from "#host/import/read";
import { BARS, barsOf, EXPECTED, ohlc, read, refusal, table } from "./support.ts";

const HEADER = "Date,Open,High,Low,Close,Volume";
const line = (bar) => `${bar.iso},${ohlc(bar)},${bar.v}`;
/** The clean file, with row 7 changed. */
const withRow = (change) => table(HEADER, (bar) => (bar.at === 5 ? change(bar) : line(bar)));
const withClose = (c) => withRow((bar) => line({ ...bar, c }));

test.each(["", "null", "NaN", "#N/A", "#DIV/0!", ".", "Holiday"])(
  "leaves out a row whose close is %j",
  async (close) => {
    const { series, findings } = await read(withClose(close));
    expect(barsOf(series[0])).toEqual(EXPECTED.toSpliced(5, 1));
    expect(findings).toMatchObject([{ code: "rows-without-price", time: BARS[5].time }]);
  },
);

test("never reads a blank as zero", async () => {
  const [{ open, volume }] = (await read(withRow((bar) => line({ ...bar, o: "", v: "-" })))).series;
  expect([open[5], volume[5]]).toEqual([NaN, NaN]);
});

test.each([
  ["a zero", withClose(0), "bad-price", /Row 7 has a price of zero or less in "Close"/],
  ["a negative price", withClose(-987.65), "bad-price", /Row 7/],
  ["a word beside a number", withClose("ca. 987.65"), "bad-number", /Row 7 has "ca. ###.##" in "Close"/],
  ["another decimal mark", withClose('"987,65"'), "bad-number", /Row 7.*"decimal"/],
  ["a comma outside quotes", withClose("1,987.65"), "ragged-row", /Row 7 has more cells/],
  [
    "a lost cell",
    withRow(({ iso, o, h, l, v }) => [iso, o, h, l, v].join()),
    "ragged-row",
    /Row 7 has fewer cells/,
  ],
  [
    "another separator",
    withRow((bar) => line({ ...bar, c: 987.65 }).replaceAll(",", ";")),
    "bad-date",
    /Row 7/,
  ],
  [
    "two bars at one time",
    withRow((bar) => `${line(bar)}\n${line({ ...bar, c: 987.65 })}`),
    "conflicting-bars",
    /2010-01-11: row 7 of prices.csv and row 8/,
  ],
  ["a second table", withRow(() => "Date,Close,High,Low,Open,Volume"), "several-tables", /Row 7/],
  [
    "lost decimal marks",
    table(HEADER, (bar) => line({ ...bar, c: "98.765.000.123.456" })),
    "ruined-by-spreadsheet",
    /Row 2/,
  ],
  ["unquoted decimal commas", table(HEADER, (bar) => line(bar).replaceAll(".", ",")), "ragged-row", /Row 2/],
  [
    "no close",
    table("Date,Open,High,Low", ({ iso, o, h, l }) => [iso, o, h, l].join()),
    "no-close",
    /"columns"/,
  ],
  [
    "two closes",
    table("Date,Close,Close", ({ iso, o, c }) => [iso, o, c].join()),
    "ambiguous-columns",
    /Columns 2 and 3/,
  ],
  [
    "no header and no bar shape",
    table("", ({ iso, c }) => [iso, c, c * 3, c * 9].join()),
    "ambiguous-columns",
    /no header/,
  ],
  [
    "a space inside a label",
    table("Date Open High Low Adj Close Close", (b) => `${b.iso} ${ohlc(b, " ")} ${b.c}`),
    "ragged-row",
    /spaces/,
  ],
  ["no dates", table("Open,Close", ({ o }) => `${o},987.65`), "no-table", /date/],
  ["no rows", `${HEADER}\n`, "no-table", /no rows/],
  ["points and 32nds", table("Date,Close", ({ iso, d }) => `${iso},98'${d}5`), "ambiguous-number", /32nds/],
  [
    "a decimal comma with no header",
    table("", ({ iso, c }) => `${iso},${c.toFixed(2).replace(".", ",")}`),
    "ambiguous-columns",
    /decimal commas/,
  ],
  ["no bytes", "", "no-table", /empty/],
])("refuses %s, and quotes no price", async (_, text, code, message) => {
  const problem = await refusal(text);
  expect(problem).toBeInstanceOf(ReadProblem);
  expect([problem.code, problem.message]).toEqual([code, expect.stringMatching(message)]);
  expect(problem.message + JSON.stringify(problem.layouts)).not.toMatch(/987|765|1[12]\d\d/);
});

test("warns of a symbol spelt two ways, from the first bar of the second", async () => {
  const text = table("Date,Symbol,Close", ({ iso, c, at }) => `${iso},${at < 30 ? "ab.c" : "ABC"},${c}`);
  expect((await read(text)).findings).toMatchObject([{ code: "similar-symbols", time: BARS[30].time }]);
});

test("reads 119.380 by the other columns, and refuses it where nothing tells", async () => {
  const file = (volume) => `Data;Último;Vol.\n13.08.2023;119.380;${volume}\n14.08.2023;119.508;${volume}`;
  expect((await read(file("8,73M"))).series[0].close[0]).toBe(119_380);
  expect((await read(file("8.73M"))).series[0].close[0]).toBe(119.38);
  expect((await refusal(file(""))).message).toMatch(/"###.###" in "Último" are ambiguous.*"decimal"/);
  expect((await read(file(""), { decimal: "comma" })).series[0].close[0]).toBe(119_380);
});

test("sorts rows in any order, and merges identical ones", async () => {
  const orders = fc.shuffledSubarray([...BARS, ...BARS.slice(3, 9)], { minLength: BARS.length + 6 });
  const property = fc.asyncProperty(orders, async (bars) => {
    const { series, findings } = await read(table(HEADER, line, bars));
    expect(barsOf(series[0])).toEqual(EXPECTED);
    expect(findings).toMatchObject([{ code: "duplicates-merged", time: BARS[3].time }]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("reads every price to the last bit", async () => {
  const prices = fc.array(fc.double({ min: 1e-9, max: 1e9, noNaN: true }), { minLength: 40, maxLength: 40 });
  const property = fc.asyncProperty(prices, fc.integer({ min: 4, max: 17 }), async (values, digits) => {
    const written = values.map((value) => value.toPrecision(digits));
    const { series } = await read(table("Date,Close", ({ iso, at }) => `${iso},${written[at]}`));
    expect([...series[0].close]).toEqual(written.map(Number));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("says the same whatever the later prices are, in a file that has them first", async () => {
  const told = async (scale) => {
    const later = (bar) => (bar.at < 20 ? bar : { ...bar, o: bar.c * scale, h: scale, c: bar.o * scale });
    const { layouts, findings } = await read(table(HEADER, (bar) => line(later(bar)), BARS.toReversed()));
    return { layouts, findings };
  };
  expect(await told(1000)).toEqual(await told(1));
});

test("meets any damage to a file with bars or with a named cause", async () => {
  const text = table(HEADER, line);
  const damage = fc.array(
    fc.tuple(
      fc.nat(150),
      fc.nat(30),
      fc.constantFrom("\n", '"', ",", ";", "\t", ".", "-", "0", "a", " ", "é", ""),
    ),
    {
      maxLength: 5,
    },
  );
  const property = fc.asyncProperty(damage, async (edits) => {
    const damaged = edits.reduce(
      (file, [at, cut, put]) => file.slice(0, at) + put + file.slice(at + cut),
      text,
    );
    const outcome = await read(damaged).catch((problem) => problem);
    expect(outcome.code).not.toBe("unreadable-file");
    expect((outcome.series ?? []).flatMap(({ close }) => [...close]).filter((close) => !(close > 0))).toEqual(
      [],
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
