import { open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { isoTime, parseTime } from "#engine/market/time";
import { Problem } from "#engine/problem";
import { LIMITS, tooLarge } from "./limits.ts";

/** Binance's address for public market data, which needs no key. */
const MARKET_DATA = "https://data-api.binance.vision";
const INTERVALS = "1s 1m 3m 5m 15m 30m 1h 2h 4h 6h 8h 12h 1d 3d 1w 1M".split(" ");
const PAGE = 1000;
const ATTEMPTS = 4;
const LONGEST_WAIT_SECONDS = 120;
/** Of the 6,000 that an address may use each minute. The rest is left for the user's other programs. */
const WEIGHT_BUDGET = 4800;

const decimal = z.string().regex(/^\d+(\.\d+)?$/);
const instant = z.int().min(0).max(1e13);
/** Open time, open, high, low, close, volume and close time, then fields that are not kept. */
const pageSchema = z.array(
  z.tuple([instant, decimal, decimal, decimal, decimal, decimal, instant], z.unknown()),
);
const errorSchema = z.object({ code: z.number(), msg: z.string() });

export interface CandleRequest {
  symbol: string;
  interval: string;
  /** An ISO date. The symbol's first candle if left out. */
  from?: string;
}

export interface DownloadOptions {
  folder: string;
  baseUrl?: string;
  signal?: AbortSignal;
  progress?: (fraction: number) => void;
}

const failed = (message: string): Problem => new Problem("download", message);

async function refusal(response: Response): Promise<Problem> {
  const { status, headers } = response;
  if (status === 429 || status === 418) {
    const cause = status === 418 ? "has barred this address for too many requests" : "is limiting requests";
    return failed(`Binance ${cause}. Try again in ${headers.get("retry-after") ?? "a few hundred"} seconds.`);
  }
  if (status === 403 || status === 451) {
    return failed(`Binance does not serve this address or region (HTTP ${status}). Import a file instead.`);
  }
  const { data } = errorSchema.safeParse(await response.json().catch(() => null));
  if (data?.code === -1121)
    return failed("Binance has no such symbol. Write it as the exchange does, such as BTCUSDT.");
  return failed(
    `Binance answered with HTTP ${status}${data ? `: ${data.msg.slice(0, 200)}` : "."} Try again later.`,
  );
}

/** Waits as long as it is told to after a 429, and tries again after a fault on the way or on the server. */
async function request(url: URL, signal?: AbortSignal): Promise<{ body: unknown; headers: Headers }> {
  for (let attempt = 1; ; attempt++) {
    let seconds = attempt / 2;
    let problem: Problem;
    try {
      const timeout = AbortSignal.timeout(30_000);
      const response = await fetch(url, {
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
        redirect: "error",
      });
      const { ok, status, headers } = response;
      if (ok) return { body: await response.json(), headers };
      problem = await refusal(response);
      if (status === 429) seconds = Number(headers.get("retry-after") ?? 60);
      else if (status < 500) seconds = Infinity;
    } catch {
      signal?.throwIfAborted();
      problem = failed(
        `${url.host} cannot be reached, or its answer was cut short. Check the connection, and try again.`,
      );
    }
    if (attempt === ATTEMPTS || !(seconds <= LONGEST_WAIT_SECONDS)) throw problem;
    await sleep(seconds * 1000, undefined, { signal });
  }
}

async function* finishedCandles(
  url: URL,
  from: number,
  { signal, progress }: DownloadOptions,
): AsyncGenerator<string> {
  let first: number | undefined;
  let now: number | undefined;
  for (let start = from; ;) {
    url.searchParams.set("startTime", String(start));
    const asked = Date.now();
    const { body, headers } = await request(url, signal);
    const page = pageSchema.safeParse(body).data;
    if (!page || page.some(([time]) => time < start))
      throw failed("Binance's answer is not the candles asked for. Try again later.");
    if (page.length === 0) return;

    // The exchange's clock says which candle is still open, even if this machine's runs fast.
    const serverTime = Date.parse(headers.get("date") ?? "") || asked;
    now ??= Math.min(serverTime, asked);
    first ??= page[0][0];
    const [lastOpen, , , , , , lastClose] = page.at(-1)!;
    if ((now - first) / (page[0][6] + 1 - page[0][0]) > LIMITS.bars)
      throw tooLarge(`That is more than ${LIMITS.bars / 1e6} million candles`);
    const finished = page.filter((candle) => candle[6] < now!);
    yield finished.map(([time, ...rest]) => `${isoTime(time)},${rest.slice(0, 5).join()}\n`).join("");
    if (page.length < PAGE || lastClose >= now) return;

    progress?.((lastClose - first) / (now - first));
    start = lastOpen + 1;
    if (Number(headers.get("x-mbx-used-weight-1m")) >= WEIGHT_BUDGET)
      await sleep(60_000 - (serverTime % 60_000), undefined, { signal });
  }
}

/** Downloads a symbol's finished candles into a CSV file, and gives its path. A failure leaves no file. */
export async function downloadCandles(wanted: CandleRequest, options: DownloadOptions): Promise<string> {
  const symbol = wanted.symbol.toUpperCase().replace(/[\s/-]/g, "");
  const { interval } = wanted;
  const from = wanted.from ? parseTime(wanted.from) : 0;
  if (!/^[\p{L}\d]{2,30}$/u.test(symbol))
    throw failed(`"${wanted.symbol}" is not a symbol. Write one such as BTCUSDT.`);
  if (!INTERVALS.includes(interval))
    throw failed(`"${interval}" is not an interval. Choose from ${INTERVALS.join(", ")}.`);
  if (Number.isNaN(from)) throw failed(`"${wanted.from}" is not a date. Write one such as 2020-01-31.`);

  const url = new URL("/api/v3/klines", options.baseUrl ?? MARKET_DATA);
  url.search = new URLSearchParams({ symbol, interval, limit: String(PAGE) }).toString();
  const path = join(options.folder, `${symbol}.csv`);
  const partial = `${path}.part`;
  const file = await open(partial, "w");
  try {
    let written = 0;
    await file.appendFile("time,open,high,low,close,volume\n");
    for await (const lines of finishedCandles(url, Math.max(0, from), options)) {
      await file.appendFile(lines);
      written += lines.length;
    }
    if (written === 0)
      throw failed(
        `Binance has no finished ${interval} candles of ${symbol} from that date. Choose an earlier one.`,
      );
    await file.close();
    await rename(partial, path);
  } finally {
    await file.close();
    await rm(partial, { force: true });
  }
  options.progress?.(1);
  return path;
}
