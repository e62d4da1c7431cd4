import { truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { isoTime } from "#engine/market/time";
import { readPrices } from "#host/import/read";
import { BARS, barsOf, EXPECTED, folderOf, ohlc, read, refusal, table, timesOf } from "./support.ts";

const csv = (bars = BARS, header = "Date,Open,High,Low,Close") =>
  table(header, (b) => `${b.iso},${ohlc(b)}`, bars);

function cellXml(value, place) {
  if (typeof value === "string") return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  if (value instanceof Date) return `<c r="${place}" s="1"><v>${+value / 864e5 + 25569}</v></c>`;
  return `<c r="${place}"><v>${value}</v></c>`;
}

const rowXml = (cells, row) =>
  `<row r="${row + 1}">${cells.map((value, at) => cellXml(value, "ABCDEF"[at] + (row + 1))).join("")}</row>`;

/** A sheet is rows of cells, or its rows' XML. */
function workbook(sheets) {
  const each = (write) => Object.keys(sheets).map(write).join("");
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relations}"><sheets>${each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, at) => `<Relationship Id="r${at}" Type="${relations}/worksheet" Target="worksheets/sheet${at}.xml"/>`)}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
  };
  Object.values(sheets).forEach((rows, at) => {
    const xml = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    parts[`xl/worksheets/sheet${at}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

const SHEET = [
  ["Date", "Open", "High", "Low", "Close"],
  ...EXPECTED.map(([time, ...prices]) => [new Date(time), ...prices]),
];

const parquet = (times, options) => {
  const prices = ["open", "high", "low", "close"].map((name) => ({
    name,
    data: BARS.map((bar) => bar[name[0]]),
    type: "DOUBLE",
  }));
  const columnData = [
    ...prices,
    { name: "__index_level_0__", data: times.map((time) => new Date(time)), type: "TIMESTAMP" },
  ];
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 15, ...options }));
};

const GERMAN = csv(BARS, "Datum,Eröffnung,Höchst,Tief,Schluss");

test.each([
  ["UTF-8 with a mark", `\uFEFF${GERMAN}`, {}],
  ["UTF-16", Buffer.from(`\uFEFF${GERMAN}`, "utf16le"), {}],
  ["windows-1252", Buffer.from(GERMAN, "latin1"), {}],
  ["a named encoding", Buffer.from(GERMAN, "utf16le"), { encoding: "utf-16le" }],
  ["gzip", gzipSync(csv()), {}],
  [
    "zip",
    zipSync({
      "a-2010-01.csv": strToU8(csv(BARS.slice(0, 20))),
      "a-2010-02.csv": strToU8(csv(BARS.slice(20))),
    }),
    {},
  ],
  ["a workbook behind its notes", workbook({ Notes: [["Made up"]], Prices: SHEET }), {}],
  ["a chosen sheet", workbook({ Some: SHEET.slice(0, 5), All: SHEET }), { sheet: "All" }],
  ["Parquet", parquet(BARS.map(({ time }) => time)), {}],
  [
    "Parquet with pandas' zone",
    parquet(
      BARS.map(({ time }) => time - 9 * 3_600_000),
      { kvMetadata: [{ key: "pandas", value: '{"timezone": "Asia/Tokyo"}' }] },
    ),
    {},
  ],
])("reads %s", async (_, bytes, settings) => {
  expect((await read(bytes, settings)).series.map(barsOf)).toEqual([EXPECTED]);
});

test("keeps a workbook's minutes whole, and tells of sheets that it left", async () => {
  const minutes = Array.from({ length: 60 }, (_, at) => Date.UTC(2024, 0, 2, 9, at));
  const rows = [["Time", "Close"], ...minutes.map((time) => [new Date(time), 1.234])];
  const { series, layouts, findings } = await read(workbook({ One: rows, Two: SHEET }));
  expect([[...series[0].time], series[0].close[0]]).toEqual([minutes, 1.234]);
  expect([layouts[0].sheets, findings[0].code]).toEqual([["One", "Two"], "other-sheets"]);
});

test("merges a folder by symbol, and names the rest after their files", async () => {
  const folder = folderOf({
    "BTC-1d-2010-01.csv": csv(BARS.slice(0, 25)),
    "BTC-1d-2010-02.csv": table("Date;Close;Volume", (b) => `${b.iso};${b.c};${b.v}`, BARS.slice(20)),
    "a.csv": csv(),
    "more.txt": table("Symbol,Date,Close", (b) => `Z,${b.iso},${b.c}`),
    "README.txt": "Made up.",
    "chart.png": "",
  });
  const { series } = await readPrices([folder], {});
  expect(series.map(({ name, time }) => [name, time.length])).toEqual([
    ["BTC-1d", 40],
    ["Z", 40],
    ["a", 40],
  ]);
  expect([series[0].open[24], series[0].open[25], series[0].volume[20]]).toEqual([
    BARS[24].o,
    NaN,
    BARS[20].v,
  ]);
});

test("reads rows that straddle the pieces of a long file, with progress", async () => {
  const minutes = Array.from({ length: 30_000 }, (_, at) => at);
  const text = table(
    "Time,Note,Close",
    (at) => `${isoTime(1e12 + at * 60_000)},"é\n€,",${at + 0.5}\r`,
    minutes,
  );
  const fractions = [];
  const prices = await readPrices([folderOf({ "long.csv": text })], {}, (fraction) =>
    fractions.push(fraction),
  );
  expect([...prices.series[0].close]).toEqual(minutes.map((at) => at + 0.5));
  expect(timesOf(prices).at(-1)).toBe("2001-09-29T21:45");
  expect([fractions.length > 2, fractions.at(-1)]).toEqual([true, 1]);
});

const ZEROS = new Uint8Array(30e6).fill(48);

/** A bomb whose directory says that it unpacks to one byte. */
function understated() {
  const archive = Buffer.from(zipSync({ "a.csv": ZEROS }));
  archive.writeUInt32LE(1, archive.lastIndexOf("PK\x01\x02") + 24);
  return archive;
}

test.each([
  ["a zip bomb", () => zipSync({ "xl/workbook.xml": ZEROS }), /200 times/],
  ["a zip bomb that understates its size", understated, /200 times/],
  ["a gzip bomb", () => gzipSync(csv() + "\n".repeat(30e6)), /200 times/],
  [
    "a workbook with one cell far away",
    () => workbook({ Far: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
    /XFD|cells/,
  ],
  ["an endless row", () => csv() + "9".repeat(6e6), /Row 42 is over 4 MB/],
  ["a cut workbook", () => workbook({ Prices: SHEET }).slice(0, 500), /damaged/],
  ["a cut Parquet file", () => parquet(BARS.map(({ time }) => time)).subarray(0, 500), /damaged/],
  ["an old workbook", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save it as plain xlsx/],
  ["UTF-16 with no mark", () => Buffer.from(csv(), "utf16le"), /"encoding"/],
  [
    "labels in an unnamed encoding",
    () => Buffer.from("\xc8\xd5\xc6\xda,\xca\xd5\xc5\xcc\n2024-01-31,5.5", "latin1"),
    /"encoding"/,
  ],
])("refuses %s", async (_, make, message) => {
  expect((await refusal(make())).message).toMatch(message);
});

test("refuses a missing or oversize file before reading it", async () => {
  const folder = folderOf({ "huge.csv": csv() });
  await expect(readPrices([join(folder, "gone.csv")], {})).rejects.toThrow("gone.csv does not exist");
  truncateSync(join(folder, "huge.csv"), 2 ** 32 + 1);
  await expect(readPrices([folder], {})).rejects.toThrow("limit of 4096 MB");
});
