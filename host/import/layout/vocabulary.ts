import { fold } from "../cells/calendar-words.ts";

export const PRICE_ROLES = ["open", "high", "low", "close", "adjustedClose"] as const;
export type ValueRole = (typeof PRICE_ROLES)[number] | "volume";

/** `change` is a column made from prices, such as a return. It is never a price or a symbol itself. */
type Sense = ValueRole | "date" | "time" | "year" | "month" | "day" | "symbol" | "change" | "ignore";

/** Labels with no spaces or accents. An earlier line outranks a later one of the same sense. */
const WORDS: [Sense, string][] = [
  [
    "date",
    "opentime timeopen starttime timestart timeperiodstart windowstart begin start opendate startdate",
  ],
  [
    "date",
    "date dates datetime timestamp tradedate tradingday tradingdate observationdate pricedate asofdate",
  ],
  [
    "date",
    "datum data fecha dato paivamaara tarih tanggal ngay дата 日期 交易日期 日付 年月日 일자 날짜 dtyyyymmdd",
  ],
  [
    "date",
    "gmttime localtime exchangedate snappedat timeperiod tsevent unix unixtime epoch candledatetimeutc ts mts dt t period",
  ],
  ["date", "closetime timeclose endtime enddate end"],
  ["time", "time zeit uhrzeit heure hora ora tijd czas godzina saat время 时间 時間 時刻 시간 hour minute"],
  ["year", "year jahr annee 年"],
  ["month", "month monat mois 月"],
  ["day", "day tag jour 日"],
  ["symbol", "symbol ticker tic sym ric tickersymbol stocksymbol simbolo symbole sembol тикер tscode secid"],
  [
    "symbol",
    "code stockcode 代码 股票代码 证券代码 コード 銘柄コード 종목코드 instrument instrumentname pair permno isin",
  ],
  ["symbol", "name stock asset security company coin market contract 名称 股票名称 銘柄 종목명"],
  [
    "open",
    "open opening first eroffnung eroffn eroeffnung erster ouverture ouv premier apertura abertura 오픈",
  ],
  ["open", "openprc prcod otwarcie acilis oppning pembukaan открытие откр 开盘 開盤 始値 시가 o"],
  ["high", "high highest max maximum hoch hochst tageshoch haut plushaut maximo maxima massimo hoog hoogste"],
  ["high", "askhi prchd najwyzszy maks yuksek hogsta tertinggi максимум макс 最高 高値 고가 h"],
  ["low", "low lowest min minimum tief tiefst tagestief bas plusbas minimo minima laag laagste najnizszy"],
  ["low", "bidlo prcld dusuk lagsta terendah минимум мин 最低 安値 저가 l"],
  [
    "close",
    "close closing closelast schluss cloture fermeture clot cierre fechamento chiusura slot slut zamkniecie",
  ],
  ["close", "prccd kapanis stangning penutupan закрытие закр 收盘 收盤 終値 종가"],
  [
    "close",
    "last lasttrade lasttraded latest ltp zuletzt letzter dernier ultimo laatste ostatnio simdi son senaste",
  ],
  ["close", "tradeprice terakhir settle settlement trdprc1 现价 현재가"],
  [
    "close",
    "price prc px nav navpershare netassetvalue value obsvalue rate kurs cours precio preco prezzo koers fiyat цена 单位净值 基準価額 c",
  ],
  ["close", "mid"],
  ["close", "bid"],
  [
    "adjustedClose",
    "adjclose adjustedclose closeadj closeadjusted adjusted adjclosing adj adjlast 调整后收盘",
  ],
  [
    "adjustedClose",
    "adjustmentclose cierreajustado fechamentoajustado clotureajustee adjschluss 調整後終値 終値調整 수정종가",
  ],
  [
    "volume",
    "volume vol totalvolume volumen volumi wolumen volym hacim hac объем 成交量 交易量 出来高 売買高 거래량",
  ],
  ["volume", "basevolume volumefrom sharestraded totaltradedquantity tottrdqty quantity qty stucke stuck v"],
  ["volume", "tickvol tickvolume tickqty cshtrd noofshares 成交股數"],
  [
    "change",
    "change chg pctchange pctchg return returns ret var variation openinterest openint oi ask spread",
  ],
  ["change", "dividend dividends stocksplits marketcap turnover amount trades vwap"],
  ["ignore", "ignore index unnamed0 sno id per"],
];

/** Words that say nothing beside another, as in "Close Price" or "PX_LAST". */
const FILLER =
  /^(?:price|px|prix|cours|kurs|precio|preco|de|di|цена|index|value|usd|eur|gbp|inr|utc|gmt|daily|24h)$/;
const FILLER_ENDING = /(?<=..)(?:price|s?kurs|koers|[价價])$/;
/** Beside a price word, these make it something other than this bar's price. */
const OTHER_PRICE =
  /%|\b(?:prev\w*|pre|prior|next|change|chg|pct|diff|return|log|lag|time|date|interest|\d+w|ma|adj)\b/;

export interface Meaning {
  sense: Sense;
  rank: number;
  /** The rest of a label such as "AAPL.Close" or "Bid Close". Empty where the whole label is known. */
  owner: string;
}

const MEANINGS = new Map(
  WORDS.flatMap(([sense, words], rank) =>
    words.split(" ").map((word) => [fold(word), { sense, rank }] as const),
  ),
);

export const isValueRole = (sense?: string): sense is ValueRole =>
  sense === "volume" || PRICE_ROLES.some((role) => role === sense);

export const wordsOf = (label: string): string[] =>
  fold(label.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/[\p{L}\p{N}\uFFFD]+/gu) ?? [];

function lookUp(words: string[]): Omit<Meaning, "owner"> | undefined {
  const whole = words.join("");
  if (/[a-z]{3}/.test(whole) && whole.includes("\uFFFD")) {
    // An accented letter that the encoding lost still leaves the word plain to see.
    const pattern = new RegExp(`^${whole.replaceAll("\uFFFD", ".")}$`);
    return [...MEANINGS].find(([word]) => pattern.test(word))?.[1];
  }
  const bare = words.filter((word) => !FILLER.test(word)).join("");
  return (
    MEANINGS.get(whole) ?? MEANINGS.get(bare.replace(FILLER_ENDING, "")) ?? MEANINGS.get(bare ? "" : words[0])
  );
}

export function meaningOf(label: string): Meaning | undefined {
  if (label.length > 80 || !/[\p{L}%]/u.test(label)) return undefined;
  if (label.includes("%")) return { sense: "change", rank: 0, owner: "" };
  const known = lookUp(wordsOf(label.replace(/^\d+[a-z]?\. |(?<=.)[([（](?!adj).*[)\]）]/gi, "")));
  if (known) return { ...known, owner: "" };

  const pieces = label.split(/([\s_.:,'"()]+|(?<=\p{Ll})(?=\p{Lu})|(?<=^(?:bid|ask|mid))(?=\p{Ll}))/u);
  const cuts = pieces.flatMap((_, at) =>
    at % 2 ? [[pieces.slice(0, at).join(""), pieces.slice(at + 1).join("")]] : [],
  );
  // The longest known part is tried first, so that "AAPL Adj Close" is not the close of "AAPL Adj".
  const splits = cuts
    .flatMap(([left, right]) => [
      [right, left],
      [left, right],
    ])
    .sort((a, b) => b[0].length - a[0].length);
  for (const [part, rest] of splits) {
    const owner = rest.replace(/^[\s_.:,'"()]+|[\s_.:,'"()]+$/g, "");
    const words = wordsOf(part);
    const meaning = lookUp(words);
    const isQuote = /^(?:bid|ask|mid)$/i.test(owner);
    if (
      !meaning ||
      !isValueRole(meaning.sense) ||
      (words.join("").length === 1 && !isQuote && /^\w$/.test(part))
    )
      continue;
    if (/^(?:bid|mid)$/i.test(part) && lookUp(wordsOf(owner))) continue;
    return OTHER_PRICE.test(wordsOf(owner).join(" "))
      ? { sense: "change", rank: 0, owner: "" }
      : { ...meaning, owner };
  }
  return undefined;
}
