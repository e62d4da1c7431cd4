import { expect, test } from "vitest";
import { tableToCsv } from "#host/report/csv";

const csvOf = (unit, cells, label = "A") =>
  tableToCsv({
    kind: "table",
    id: "t",
    title: "T",
    columns: [{ label, unit }],
    rows: cells.map((cell) => ({ cells: [cell] })),
  })
    .split("\r\n")
    .slice(0, -1);

test("numbers keep their sign and every digit, and times are ISO", () => {
  expect(csvOf("change", [-0.1 - 0.2, null, NaN])).toEqual(["A", "-0.30000000000000004", "", ""]);
  expect(csvOf("time", [86_400_000])).toEqual(["A", "1970-01-02T00:00:00.000Z"]);
});

test("names stay text in a spreadsheet", () => {
  expect(csvOf("text", ["=1+1", "-2+3", " @A1", 'a,"b"', "a;=1"], "+x")).toEqual([
    "'+x",
    "'=1+1",
    "'-2+3",
    "' @A1",
    '"a,""b"""',
    '"a;=1"',
  ]);
});
