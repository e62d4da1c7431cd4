import { expect, test } from "vitest";
import { qualityFindings } from "#engine/market/quality";
import { isoTime } from "#engine/market/time";
import { loadSample, SAMPLES } from "#host/samples/index";

test.each(SAMPLES)("$id is sound, ordered by name, and says if it is made up", ({ id, title, madeUp }) => {
  const series = loadSample(id);
  const names = series.map(({ name }) => name);
  expect(names).toEqual(names.toSorted());
  expect(qualityFindings(series, true).filter(({ level }) => level === "warning")).toEqual([]);
  expect(title.includes("made up")).toBe(madeUp);
});

test("the real prices unpack to their source's last row", () => {
  const [{ time, open, high, low, close, volume, adjustedClose }] = loadSample("aapl");
  expect([time.length, isoTime(time.at(-1))]).toEqual([3270, "2013-03-01T00:00:00.000Z"]);
  const last = [open, high, low, close, volume, adjustedClose].map((column) => column.at(-1));
  expect(last).toEqual([438, 438.18, 429.98, 430.47, 19_730_300, 424.83]);
});

test("a wrong id names the nearest", () => {
  expect(() => loadSample("appl")).toThrow('Did you mean "aapl"?');
});
