import { describe, expect, test } from "vitest";
import { BARS, barsOf, EXPECTED, ohlc, read, table } from "./support.ts";

const NEWEST_FIRST = BARS.toReversed();
const month = (bar, language = "en", month = "short") =>
  new Date(bar.time).toLocaleString(language, { month, timeZone: "UTC" });
const grouped = (price, language) => price.toLocaleString(language, { minimumFractionDigits: 2 });
const each = (bar, order, write = String, separator = ",") =>
  Array.from(order, (key) => write(bar[key])).join(separator);
const quoted = (language) => (price) => `"${grouped(price, language)}"`;
const other = (bar) => ({ o: bar.o + 50, h: bar.h + 50, l: bar.l + 50, c: bar.c + 50 });

const WHOLE_BARS = {
  "field codes under a title": table(
    "Security,ZZ US Equity\nStart Date,1/4/2010\nPeriod,D\n\nDates,PX_OPEN,PX_HIGH,PX_LOW,PX_LAST,PX_VOLUME",
    (b) => `${+b.m}/${+b.d}/${b.y},${ohlc(b)},${b.v}`,
  ),
  "a summary with dates above": table(
    "ZZ.O\nHigh,1300.5,04-Feb-2010\nLow,1100.5,08-Jan-2010\n\nExchange Date,Close,Net,%Chg,Open,Low,High,Volume,Turnover - USD,,",
    (b) => `${b.d}-${month(b)}-${b.y},${b.c},+1.5,+0.1%,${each(b, "olhv")},9,,`,
    NEWEST_FIRST,
  ),
  "a trade price beside a turnover called a price": table(
    "candle_date_time_utc,opening_price,high_price,low_price,trade_price,timestamp,candle_acc_trade_price",
    (b) => `${b.iso}T00:00:00,${ohlc(b)},${b.time + 86_399_000},${b.v}`,
  ),
  "single letters": table("v,vw,o,c,h,l,t,n", (b) => `${b.v},${b.c},${each(b, "ochl")},${b.time},5`),
  "adjusted twins": table(
    "date,close,high,low,open,volume,adjClose,adjHigh,adjLow,adjOpen,adjVolume,divCash",
    (b) => `${b.iso} 00:00:00+00:00,${each(b, "chlovchlov")},0`,
  ),
  "dotted adjusted twins": table(
    "Date,Open,High,Low,Close,Volume,Ex-Dividend,Adj. Open,Adj. Close",
    (b) => `${b.iso},${ohlc(b)},${b.v},0,7,8`,
  ),
  "numbered labels": table(
    "date,1. open,2. high,3. low,4. close,5. volume",
    (b) => `${b.iso},${ohlc(b)},${b.v}`,
  ),
  "a footer": `${table('Time,Open,High,Low,Last,Change,%Chg,Volume,"Open Int"', (b) => `${b.m}/${b.d}/${b.y},${ohlc(b)},-1,-0.1%,${b.v},4`, NEWEST_FIRST)}"Downloaded as of 03-01-2010 09:15am CST"\n`,
  "a row of totals": `${table("Date,Open,High,Low,Close", (b) => `${b.iso},${ohlc(b)}`)}\nAverage,1,2,3,4\n`,
  "studies that repeat labels": table(
    "Date, Time, Open, High, Low, Last, Volume, High, Low, Open, Close",
    (b) => `${b.y}/${+b.m}/${+b.d}, 00:00:00.000000, ${ohlc(b, ", ")}, ${b.v}, 9, 7, 8, 8.5`,
  ),
  "an unadjusted close": table(
    "Date,Open,High,Low,Close,Volume,Turnover,Unadjusted Close",
    (b) => `${b.y}${b.m}${b.d},${ohlc(b)},${b.v},5,7`,
  ),
  "angle brackets and six digits": table(
    "<TICKER>,<PER>,<DTYYMMDD>,<OPEN>,<HIGH>,<LOW>,<CLOSE>,<VOL>",
    (b) => `ZZ,D,10${b.m}${b.d},${ohlc(b)},${b.v}`,
  ),
  "short years and semicolons": table(
    "<TICKER>;<PER>;<DATE>;<TIME>;<OPEN>;<HIGH>;<LOW>;<CLOSE>;<VOL>",
    (b) => `ZZ;D;${b.d}/${b.m}/10;000000;${ohlc(b, ";")};${b.v}`,
  ),
  "a ticker and no header": table("", (b) => `ZZ,${b.y}${b.m}${b.d},${ohlc(b)},${b.v}`),
  "no header, low before open": table("", (b) => `${b.time / 1000},${each(b, "lhocv")}`, NEWEST_FIRST),
  "no header, close before high": table("", (b) => `${b.time},${each(b, "ochlv")}`),
  "no header, volume and close first": table("", (b) => `${b.time / 1000},${each(b, "vchlo")}`, NEWEST_FIRST),
  "no header, no dashes, no volume": table("", (b) => `${b.y}${b.m}${b.d},0000,${ohlc(b)}`),
  "pandas' numbers for labels": table(",0,1,2,3,4,5", (b) => `${b.at},${b.time},${ohlc(b)},${b.v}`),
  "labels that end in price": table(
    "startTime,openPrice,highPrice,lowPrice,closePrice,volume,turnover",
    (b) => `${b.time},${ohlc(b)},${b.v},9`,
  ),
  "labels that begin with price": table(
    "time_period_start,time_period_end,price_open,price_high,price_low,price_close",
    (b) => `${b.iso}T00:00:00.0000000Z,${b.iso}T23:00:00.0000000Z,${ohlc(b)}`,
  ),
  "bid and ask": table(
    "DateTime,AskOpen,AskHigh,AskLow,AskClose,BidOpen,BidHigh,BidLow,BidClose",
    (b) => `${b.m}/${b.d}/${b.y} 00:00:00.000,${ohlc(other(b))},${ohlc(b)}`,
  ),
  "bid and ask above the labels": table(
    ",ask,ask,ask,ask,bid,bid,bid,bid\n,Open,High,Low,Close,Open,High,Low,Close\nDateTime,,,,,,,,",
    (b) => `${b.iso},${ohlc(other(b))},${ohlc(b)}`,
  ),
  "bid and ask run into the labels": table(
    "date,askopen,askhigh,asklow,askclose,bidopen,bidhigh,bidlow,bidclose",
    (b) => `${b.iso},${ohlc(other(b))},${ohlc(b)}`,
  ),
  "row numbers under the word Price": table(
    "Price,Date,Open,High,Low,Close\nTicker,,ZZ,ZZ,ZZ,ZZ",
    (b) => `${b.at},${b.iso},${ohlc(b)}`,
  ),
  "bid and mid by letter": table(
    "time,volume,bid_o,bid_h,bid_l,bid_c,mid_o,mid_h,mid_l,mid_c",
    (b) => `${b.iso}T00:00:00.000000000Z,${b.v},${ohlc(other(b))},${ohlc(b)}`,
  ),
  "bid and ask in brackets": table(
    "Date,Open (Ask),High (Ask),Low (Ask),Close (Ask),Open (Bid),High (Bid),Low (Bid),Close (Bid)",
    (b) => `${b.iso},${ohlc(other(b))},${ohlc(b)}`,
  ),
  "a previous close first": table(
    "SYMBOL,SERIES,DATE1,PREV_CLOSE,OPEN_PRICE,HIGH_PRICE,LOW_PRICE,LAST_PRICE,CLOSE_PRICE",
    (b) => `ZZ,EQ,${b.d}-${month(b).toUpperCase()}-${b.y},5,${each(b, "ohloc")}`,
  ),
  "stars and a disclaimer": table(
    "Data is given with no warranty, of any kind\nDate,Open,High,Low,Close*,Adj Close**",
    (b) => `"${month(b, "en", "long")} ${+b.d}, ${b.y}",${ohlc(b)},${b.c}`,
  ),
  "the symbol in each label": table(
    "Index,ZZ.Open,ZZ.High,ZZ.Low,ZZ.Close,ZZ.Volume,ZZ.Adjusted",
    (b) => `${b.iso},${ohlc(b)},${b.v},${b.c}`,
  ),
  "R's row names": table('"Open" "High" "Low" "Close"', (b) => `"${b.iso}" ${ohlc(b, " ")}`),
  "aligned with spaces": table(
    "Date        Open   High   Low   Close",
    (b) => `${b.iso}   ${ohlc(b, "   ")}  `,
  ),
  "bars for separators": table("Date|Open|High|Low|Close", (b) => `${b.iso}|${ohlc(b, "|")}`),
  "year, month and day": table(
    "Year,Month,Day,Open,High,Low,Close",
    (b) => `${b.y},${+b.m},${+b.d},${ohlc(b)}`,
  ),
  "spreadsheet day numbers": table("Date,Open,High,Low,Close", (b) => `${b.time / 864e5 + 25569},${ohlc(b)}`),
  nanoseconds: table(
    "ticker,volume,open,close,high,low,window_start",
    (b) => `ZZ,${each(b, "vochl")},${b.time}000000`,
  ),
  "weekdays and twelve hours": table(
    "Date,Open,High,Low,Close",
    (b) => `"${new Date(b.time).toUTCString().slice(0, 16)} 12:00:00 AM",${ohlc(b)}`,
  ),
  "dollars and thousands": table(
    "Date,Open,High,Low,Close",
    (b) => `${b.iso},${each(b, "ohlc", (price) => `"US$ ${grouped(price, "en")}"`)}`,
  ),
  "old Mac line ends": table("Date,Open,High,Low,Close", (b) => `${b.iso},${ohlc(b)}`).replaceAll("\n", "\r"),
  "a repeated header": table(
    "Date,Open,High,Low,Close",
    (b) => `${b.at === 20 ? "\nDate,Open,High,Low,Close\n" : ""}${b.iso},${ohlc(b)}`,
  ),
  "notes with quotes and line breaks": table(
    "Date,Note,Open,High,Low,Close",
    (b) => `${b.iso},${['"a, ""b""\nc"', '5" disk', ""][b.at % 3]},${ohlc(b)}`,
  ),
  "labels in no known language": table(
    "Siku,Kufungua,Juu,Chini,Kufunga,Kiasi",
    (b) => `${b.iso},${ohlc(b)},${b.v}`,
  ),
  Chinese: table(
    "日期,股票代码,名称,收盘价,最高价,最低价,开盘价,前收盘,成交量(股)",
    (b) => `${b.y}年${+b.m}月${+b.d}日,'600999,虚构,${each(b, "chloov")}`,
  ),
  Japanese: table(
    "日付,始値,高値,安値,終値,出来高",
    (b) => `${b.y}/${+b.m}/${+b.d}(月),${each(b, "ohlc", quoted("ja"))},${b.v}`,
  ),
  Korean: table(
    "날짜,종가,시가,고가,저가,거래량,변동 %",
    (b) => `${b.y}- ${b.m}- ${b.d},${each(b, "cohl", quoted("ko"))},18.45K,1.77%`,
  ),
  Russian: table(
    "Дата;Цена;Откр.;Макс.;Мин.;Объём",
    (b) =>
      `${new Date(b.time).toLocaleDateString("ru", { dateStyle: "long", timeZone: "UTC" })};${each(b, "cohl", quoted("ru"), ";")};1,5M`,
  ),
  Turkish: table(
    "Tarih,Şimdi,Açılış,Yüksek,Düşük,Hac.",
    (b) => `${b.d} ${month(b, "tr")} ${b.y},${each(b, "cohl", quoted("tr"))},"1,5M"`,
  ),
  French: table(
    "Date;Dernier;Ouv.;Plus Haut;Plus Bas",
    (b) => `${b.d}-${month(b, "fr")}-10;${each(b, "cohl", (price) => `${grouped(price, "fr")} €`, ";")}`,
  ),
  Spanish: table(
    "Fecha;Precio de apertura;Máximo;Mínimo;Precio de cierre",
    (b) => `${+b.d} de ${month(b, "es", "long")} de ${b.y};${each(b, "ohlc", quoted("es"), ";")}`,
  ),
  German: table(
    "sep=;\nDatum;Erster;Hoch;Tief;Schlusskurs;Stuecke",
    (b) => `Mo., ${b.d}.${b.m}.${b.y};${each(b, "ohlc", (price) => grouped(price, "de"), ";")};1.200`,
  ),
  Swiss: table(
    "Date;Open;High;Low;Close",
    (b) => `${b.d}.${b.m}.${b.y};${each(b, "ohlc", (price) => `CHF ${grouped(price, "de-CH")}`, ";")}`,
  ),
};

test.each(Object.entries(WHOLE_BARS))("reads the bars of a file with %s", async (_, text) => {
  const { series } = await read(text);
  expect(series.map(barsOf)).toEqual([EXPECTED]);
});

const CLOSES = BARS.map(({ c }) => c);
const OTHER_CLOSES = BARS.map((bar) => other(bar).c);

const TWO_SYMBOLS = {
  "long form": table("Ticker,Date,Close", (b) => `BB,${b.iso},${other(b).c}\nAA,${b.iso},${b.c}`),
  "long form under an unknown label": table(
    "Date,Thing,Close",
    (b) => `${b.iso},BB,${other(b).c}\n${b.iso},AA,${b.c}`,
  ),
  "a wide table": table(",BB,AA,", (b) => `${b.iso},${other(b).c},${b.c},`),
  "a wide table with units": table("Name,BB,AA\nCurrency,USD,USD", (b) => `${b.iso},${other(b).c},${b.c}`),
  "fields over symbols": table(
    "Price,Close,Close,Volume,Volume\nTicker,AA,BB,AA,BB\nDate,,,,",
    (b) => `${b.iso},${b.c},${other(b).c},1,2`,
  ),
  "symbols over fields": table(
    "Ticker,AA,AA,BB,BB\nPrice,Open,Close,Open,Close\nDate,,,,",
    (b) => `${b.iso},${b.o},${b.c},${b.o},${other(b).c}`,
  ),
  "merged cells over fields": table(
    ",AA,,BB,\nDate,Open,Close,Open,Close",
    (b) => `${b.iso},${b.o},${b.c},${b.o},${other(b).c}`,
  ),
  "tables side by side": table(
    "AA,,,BB,\nDate,PX_LAST,,Date,PX_LAST",
    (b) => `${b.iso},${b.c},,${BARS[39 - b.at].iso},${other(BARS[39 - b.at]).c}`,
  ),
  suffixes: table("Date,Close_AA,Volume_AA,Close_BB,Volume_BB", (b) => `${b.iso},${b.c},1,${other(b).c},2`),
  brackets: table("Date,Close (AA),Close (BB)", (b) => `${b.iso},${b.c},${other(b).c}`),
  tuples: table(`Date,"('Close', 'AA')","('Close', 'BB')"`, (b) => `${b.iso},${b.c},${other(b).c}`),
};

test.each(Object.entries(TWO_SYMBOLS))("reads two symbols from %s", async (_, text) => {
  const { series } = await read(text);
  expect(series.map(({ name, close }) => [name, [...close]])).toEqual([
    ["AA", CLOSES],
    ["BB", OTHER_CLOSES],
  ]);
});

test.each([
  ["C,LOW,V", 3],
  ["AA,C,H,L,LOW,NAV,O,OPEN,T,V,BB,CC,DD,EE,FF,GG", 16],
  ["AA,BB,NAV,OI", 4],
  ["7203,6758,005930", 3],
  ["Gold Price,Oil Price,SPX", 3],
  ["Market,Stock,Bond", 3],
  ["__proto__,constructor", 2],
])("takes every column of %s for a symbol", async (labels, count) => {
  const row = (b) =>
    `${b.iso},${Array.from({ length: count }, (_, at) => (b.c * (1 + at / 20)).toFixed(2)).join()}`;
  expect((await read(table(`Date,${labels}`, row))).series).toHaveLength(count);
});

test("says so where it takes unknown words for symbols", async () => {
  const { series, findings } = await read(table("Date,Gold,Crude oil", (b) => `${b.iso},${b.c},${b.o}`));
  expect([series.length, findings[0].code]).toEqual([2, "columns-guessed"]);
});

test("takes a symbol that ends in a digit for no amount of money", async () => {
  expect((await read(table("date,close,symbol", (b) => `${b.iso},${b.c},ESH0`))).series[0].name).toBe("ESH0");
});

describe("other columns", () => {
  test("become extras under names that a formula can use", async () => {
    const text = table(
      ",Date,Close,Market Cap,52W High,MA,MA,Change %,Note",
      (b) => `${b.at},${b.iso},${b.c},1.5B,9,,2,(0.5%),up`,
    );
    const [{ extras, high }] = (await read(text)).series;
    expect(high).toBeUndefined();
    expect(Array.from(extras, ([name, values]) => [name, values[0]])).toEqual([
      ["market_cap", 1.5e9],
      ["column_52w_high", 9],
      ["ma", NaN],
      ["ma_2", 2],
      ["change_percent", -0.005],
    ]);
  });

  test("an adjusted close is found with no header", async () => {
    const [{ adjustedClose, volume }] = (
      await read(table("", (b) => `${b.iso},${ohlc(b)},${b.c / 2},${b.v}`))
    ).series;
    expect([adjustedClose[3], volume[3]]).toEqual([BARS[3].c / 2, BARS[3].v]);
  });

  test("an adjusted close alone is not mixed with raw highs and lows", async () => {
    const [{ close, high }] = (
      await read(table("Date,High,Low,Adj Close", (b) => `${b.iso},${b.h},${b.l},${b.c / 2}`))
    ).series;
    expect([close[0], high]).toEqual([BARS[0].c / 2, undefined]);
  });
});

describe("the columns setting", () => {
  const text = table("Date,Open,High,Low,Close,Settle", (b) => `${b.iso},${ohlc(b)},${b.o}`);

  test("overrides a label, by name or by number", async () => {
    const { series, layouts } = await read(text, { columns: { Settle: "close", 2: "ignore" } });
    expect([series[0].close[1], series[0].open, series[0].high[1]]).toEqual([
      BARS[1].o,
      undefined,
      BARS[1].h,
    ]);
    expect(layouts[0].columns.map(({ role }) => role).join()).toBe("date,ignore,high,low,extra,close");
  });

  test.each([...Object.entries(WHOLE_BARS), ...Object.entries(TWO_SYMBOLS)])(
    "changes nothing when it repeats the layout of %s",
    async (_, file) => {
      const { series, layouts } = await read(file);
      const columns = Object.fromEntries(layouts[0].columns.map(({ key, role }) => [key, role]));
      expect((await read(file, { columns })).series.map(barsOf)).toEqual(series.map(barsOf));
    },
  );

  test("corrects one column of a file with no header, and keeps the rest", async () => {
    const bare = table("", (b) => `${b.iso},${ohlc(b)},${b.v},${b.o}`);
    const [{ close, high }] = (await read(bare, { columns: { 7: "close" } })).series;
    expect([close[1], high[1]]).toEqual([BARS[1].o, BARS[1].h]);
    const [withoutOpen] = (await read(bare, { columns: { 2: "ignore" } })).series;
    expect([withoutOpen.open, withoutOpen.close[1]]).toEqual([undefined, BARS[1].c]);
  });

  test("names the nearest column to a misspelt one", async () => {
    await expect(read(text, { columns: { Setle: "close" } })).rejects.toThrow('Did you mean "Settle"?');
  });
});
