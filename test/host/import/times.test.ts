import { expect, test } from "vitest";
import { read, refusal, timesOf } from "./support.ts";

const file = (stamps, header = "Date") =>
  `${header};Close\n${stamps.map((stamp, at) => `${stamp};${10.5 + at}`).join("\n")}`;
const readTimes = async (stamps, settings, header) => timesOf(await read(file(stamps, header), settings));
const two = (count) => String(count).padStart(2, "0");

test.each([
  ["2024-01-31 9:30", "2024-01-31T09:30"],
  ["2024-01-31T09:30:00.000+05:30", "2024-01-31T04:00"],
  ["2024-01-31 09:30:00-05", "2024-01-31T14:30"],
  ["2024-01-31 09:30:00 EST", "2024-01-31T14:30"],
  ["20240731 09:30:00 US/Eastern", "2024-07-31T13:30"],
  ["1/31/2024 12:05 AM", "2024-01-31T00:05"],
  ["1/31/24 1:05:00 p.m.", "2024-01-31T13:05"],
  ["2024-01-31 08-PM", "2024-01-31T20:00"],
  ["2024. 1. 31. 오후 3:30", "2024-01-31T15:30"],
  ["Wed Jan 31 2024 09:30:00 GMT+0100 (Central European Standard Time)", "2024-01-31T08:30"],
  ["Wed Jan 31 09:30:00 UTC 2024", "2024-01-31T09:30"],
  ["09:30 31/01/2024", "2024-01-31T09:30"],
  ["20240131T093000Z", "2024-01-31T09:30"],
  ["202401310930", "2024-01-31T09:30"],
  ["31012024", "2024-01-31T00:00"],
  ["31JAN2024", "2024-01-31T00:00"],
  ["January 31st, 2024", "2024-01-31T00:00"],
  ["31. Mär 2024", "2024-03-31T00:00"],
  ["113/01/31", "2024-01-31T00:00"],
  ["29/02/2567", "2024-02-29T00:00"],
  ["1/31/62", "1962-01-31T00:00"],
  ["2024-02", "2024-02-01T00:00"],
  ["Feb 2024", "2024-02-01T00:00"],
  ["2024Q2", "2024-04-01T00:00"],
  ["1928", "1928-01-01T00:00"],
  ["45322.5", "2024-01-31T12:00"],
  ["1706693400.0", "2024-01-31T09:30"],
  ["-252374400", "1962-01-02T00:00"],
])("reads %s", async (stamp, expected) => {
  expect(await readTimes([stamp])).toEqual([expected]);
});

test.each([
  ["930", "1600"],
  ["93000", "160000"],
  ["9:30 AM", "4:00 PM"],
  ["0.395833333", "0.666666667"],
])("joins a date to the clocks %s and %s", async (...clocks) => {
  const stamps = clocks.map((clock) => `2024-01-31;${clock}`);
  expect(await readTimes(stamps, {}, "Date;Time")).toEqual(["2024-01-31T09:30", "2024-01-31T16:00"]);
});

test("reads months of six digits as months", async () => {
  const months = Array.from({ length: 24 }, (_, at) => `${2009 + Math.floor(at / 12)}${two((at % 12) + 1)}`);
  expect((await readTimes(months)).at(-1)).toBe("2010-12-01T00:00");
});

test("keeps epochs in milliseconds across 1970", async () => {
  const days = Array.from({ length: 300 }, (_, at) => (at - 150) * 86_400_000);
  expect([...(await read(file(days))).series[0].time]).toEqual(days);
});

test("lets a day far down the file decide the order", async () => {
  const hours = Array.from(
    { length: 13 * 24 },
    (_, at) => `${two(1 + Math.floor(at / 24))}/03/2024 ${at % 24}:00`,
  );
  expect((await readTimes(hours))[0]).toBe("2024-03-01T00:00");
});

test("lets the spacing of bars decide the order", async () => {
  const hours = Array.from({ length: 48 }, (_, at) => `0${1 + Math.floor(at / 24)}.07.2020 ${at % 24}:00`);
  expect((await readTimes(hours)).at(-1)).toBe("2020-07-02T23:00");
  const months = Array.from({ length: 24 }, (_, at) => `${(at % 12) + 1}/1/${2020 + Math.floor(at / 12)}`);
  expect((await readTimes(months))[1]).toBe("2020-02-01T00:00");
});

test("refuses a date that is truly ambiguous, until the order is set", async () => {
  const days = ["01/02/2024", "02/02/2024", "03/02/2024"];
  const { message, layouts } = await refusal(file(days));
  expect(message).toMatch(/"01\/02\/2024" in row 2 is ambiguous.*dateOrder/);
  expect(layouts[0].columns.map(({ role }) => role)).toEqual(["date", "close"]);
  expect((await readTimes(days, { dateOrder: "day-first" }))[2]).toBe("2024-02-03T00:00");
  expect((await readTimes(days, { dateOrder: "month-first" }))[2]).toBe("2024-03-02T00:00");
});

test("gives daily bars at a local midnight their calendar date", async () => {
  const expected = ["2024-03-29T00:00", "2024-04-02T00:00"];
  const timeZone = "Europe/Madrid";
  expect(await readTimes(["2024-03-29 00:00:00+01:00", "2024-04-02 00:00:00+02:00"])).toEqual(expected);
  expect(await readTimes(["2024-03-29", "2024-04-02"], { timeZone })).toEqual(expected);
  expect(await readTimes(["2024-03-28T23:00:00Z", "2024-04-01T22:00:00Z"], { timeZone })).toEqual(expected);
  expect(await readTimes([1711666800, 1712008800], { timeZone })).toEqual(expected);
});

test("keeps those dates where the last bar is stamped at the time of download", async () => {
  const days = Array.from({ length: 20 }, (_, at) => `2024-01-${two(at + 1)} 00:00:00+09:00`);
  const times = await readTimes([...days, "2024-01-21 15:00:00+09:00"]);
  expect([times[0], times[20]]).toEqual(["2024-01-01T00:00", "2024-01-21T06:00"]);
});

/** Sixty days from Monday 5 February 2024, across the start of summer time in America and in Europe. */
const SPRING = Array.from({ length: 60 }, (_, at) => Date.UTC(2024, 1, 5 + at));
const WEEKDAYS = SPRING.filter((_, at) => at % 7 < 5);
const hoursAfter = (days, winter, summer = winter, change = Date.UTC(2024, 2, 11)) =>
  days.map((day) => day + (day < change ? winter : summer) * 3_600_000);
const FORMS = [(time) => time, (time) => new Date(time).toISOString()];

test.each([
  ["New York", hoursAfter(WEEKDAYS, 5, 4)],
  ["London", hoursAfter(WEEKDAYS, 0, -1, Date.UTC(2024, 3, 1))],
  ["India", hoursAfter(WEEKDAYS, -5.5)],
  ["Tokyo", hoursAfter(WEEKDAYS, -9)],
])("gives the midnights of %s, written in UTC, their calendar dates", async (_, instants) => {
  for (const form of FORMS) {
    const { series, findings } = await read(file(instants.map(form)));
    expect([[...series[0].time], findings]).toEqual([WEEKDAYS, []]);
  }
});

test.each([
  ["New York's opening bell", hoursAfter(WEEKDAYS, 14.5, 13.5), undefined],
  ["closes at 16:00", hoursAfter(WEEKDAYS, 16), undefined],
  ["currencies that open the evening before", hoursAfter(WEEKDAYS.slice(0, 20), -2), "Europe/Athens"],
  ["a market that never shuts", hoursAfter(SPRING, -8), "Asia/Shanghai"],
  ["one winter month", hoursAfter(WEEKDAYS.slice(0, 20), 5), "America/New_York"],
])("keeps the times of %s", async (_, instants, zone) => {
  const { series, findings } = await read(file(instants));
  expect([...series[0].time]).toEqual(instants);
  expect(findings.map(({ message }) => /midnight in ([\w/]+)/.exec(message)?.[1])).toEqual(
    zone ? [zone] : [],
  );
});

test("refuses two-digit years that may be Taiwan's", async () => {
  for (const text of [file(["96/11/20", "96/11/21"], "日期"), file(["99/12/31", "100/01/03"])])
    expect((await refusal(text)).message).toMatch(/Taiwan.*four digits/);
  expect((await readTimes(["96/11/20", "96/11/21"]))[0]).toBe("1996-11-20T00:00");
});

test("applies the zone to times that state none, and to no others", async () => {
  const settings = { timeZone: "America/New_York" };
  expect(await readTimes(["2024-03-08 09:30", "2024-03-11 09:30"], settings)).toEqual([
    "2024-03-08T14:30",
    "2024-03-11T13:30",
  ]);
  expect(await readTimes(["2024-03-08T09:30:00Z"], settings)).toEqual(["2024-03-08T09:30"]);
  expect(await readTimes(["2024-03-08 09:30"], settings, "Time (UTC)")).toEqual(["2024-03-08T09:30"]);
});

test("tells apart the hour that clocks repeat, whichever way the rows run", async () => {
  const clocks = ["00:30", "01:00", "01:30", "01:00", "01:30", "02:00"].map((clock) => `2024-11-03 ${clock}`);
  const expected = ["04:30", "05:00", "05:30", "06:00", "06:30", "07:00"].map(
    (clock) => `2024-11-03T${clock}`,
  );
  const settings = { timeZone: "America/New_York" };
  expect(await readTimes(clocks, settings)).toEqual(expected);
  const { series } = await read(file(clocks.toReversed()), settings);
  expect([timesOf({ series }), [...series[0].close]]).toEqual([
    expected,
    [15.5, 14.5, 13.5, 12.5, 11.5, 10.5],
  ]);
});

test.each([
  [["2024-01-31 09:15 IST"], {}, /Row 2 is in the zone "IST".*timeZone/],
  [["2024-01-31"], { timeZone: "Mars/Olympus" }, /no time zone "Mars\/Olympus"/],
  [["2024-02-30", "2024-03-01", "2024-03-04"], {}, /Row 2 has "2024-02-30" for its date/],
  [["13/01/2024", "01/14/2024"], {}, /Row 3 has "01\/14\/2024".*day first/],
  [["2024-01-30", "", "2024-01-31"], {}, /Row 3 has a price but no date/],
  [["1.70027E+12", "1.70028E+12"], {}, /spreadsheet has rounded the times/],
  [
    [
      "2024-11-01T00:00:00.000",
      "2024-12-01T00:00:00.000",
      "15/01/2024",
      "16/01/2024",
      "2024-01-02T00:00:00.000",
    ],
    {},
    /swapped/,
  ],
])("refuses %j", async (stamps, settings, message) => {
  expect((await refusal(file(stamps), settings)).message).toMatch(message);
});
