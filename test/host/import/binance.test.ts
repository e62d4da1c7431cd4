import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { downloadCandles } from "#host/import/binance";
import { readPrices } from "#host/import/read";
import { scratchFolder } from "../../support/scratch.ts";

const HOUR = 3_600_000;
const LISTED = Date.UTC(2020, 0, 1);
/** The exchange's clock stands inside the last of its candles. */
const CANDLES = Array.from({ length: 2301 }, (_, at) => {
  const opens = LISTED + at * HOUR;
  return [opens, "10.0", "9999.0", "1.0", `${at + 1}.50`, "3.0", opens + HOUR - 1, "0", 5, "0", "0", "0"];
});
const NOW = new Date(LISTED + 2300.5 * HOUR).toUTCString();

/** A loopback exchange. `interrupt` may answer a request, counted from 0, with a status, headers and body. */
async function exchange(interrupt = (_count) => undefined) {
  const asked = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const query = Object.fromEntries(searchParams);
    const page = CANDLES.filter(([opens]) => Number(opens) >= Number(query.startTime)).slice(
      0,
      Number(query.limit),
    );
    const [status, headers, body] = interrupt(asked.push({ pathname, ...query }) - 1) ?? [200, {}, page];
    response.writeHead(status, { date: NOW, ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const [folder, baseUrl] = [scratchFolder(), `http://127.0.0.1:${(server.address() as AddressInfo).port}`];
  const download = (wanted = {}, signal?: AbortSignal) =>
    downloadCandles({ symbol: "ab/usdt", interval: "1h", ...wanted }, { folder, baseUrl, signal });
  return { asked, folder, download };
}

const closesIn = async (path) => [...(await readPrices([path], {})).series[0].close];
const FINISHED = CANDLES.slice(0, -1).map((candle) => Number(candle[4]));

test("pages through every candle but the unfinished one", async () => {
  const { asked, folder, download } = await exchange();
  expect(await closesIn(await download())).toEqual(FINISHED);
  expect(asked).toHaveLength(3);
  expect(asked[0]).toEqual({
    pathname: "/api/v3/klines",
    symbol: "ABUSDT",
    interval: "1h",
    limit: "1000",
    startTime: "0",
  });
  expect(readdirSync(folder)).toEqual(["ABUSDT.csv"]);
});

test("starts from the date asked for", async () => {
  const { download } = await exchange();
  expect(await closesIn(await download({ from: "2020-01-02" }))).toEqual(FINISHED.slice(24));
});

test("asks for the same page again after a 429 or a server's fault", async () => {
  const { download } = await exchange(
    (count) => ({ 1: [429, { "retry-after": "0" }, {}], 3: [503, {}, {}] })[count],
  );
  expect(await closesIn(await download())).toEqual(FINISHED);
});

test("holds back near the minute's limit, and can be cancelled meanwhile", async () => {
  const { asked, folder, download } = await exchange(() => [
    200,
    { "x-mbx-used-weight-1m": "5900" },
    CANDLES.slice(0, 1000),
  ]);
  await expect(download({}, AbortSignal.timeout(300))).rejects.toThrow(/abort/);
  expect(asked.length).toBeLessThan(2);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  [[400, {}, { code: -1121, msg: "Invalid symbol." }], /no such symbol/],
  [[418, { "retry-after": "7200" }, {}], /barred.*7200 seconds/],
  [[429, { "retry-after": "900" }, {}], /limiting.*900 seconds/],
  [[451, {}, {}], /region/],
  [[200, {}, { candles: [] }], /not the candles/],
  [[200, {}, CANDLES.slice(0, 1000)], /not the candles/],
])("stops at once on a refusal or a wrong answer, and leaves no file (%#)", async (answer, message) => {
  const { asked, folder, download } = await exchange((count) => (count === 1 ? answer : undefined));
  await expect(download()).rejects.toThrow(message);
  expect([asked.length, readdirSync(folder)]).toEqual([2, []]);
});

test.each([{ symbol: "../x" }, { interval: "7m" }, { from: "yesterday" }])(
  "refuses %j without asking",
  async (wanted) => {
    const { asked, download } = await exchange();
    await expect(download(wanted)).rejects.toThrow(/is not a/);
    expect(asked).toEqual([]);
  },
);
