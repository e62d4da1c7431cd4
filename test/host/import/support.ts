import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { noiseSeries } from "#engine/market/made-up";
import { isoTime } from "#engine/market/time";
import { readPrices } from "#host/import/read";
import { scratchFolder } from "../../support/scratch.ts";

const made = noiseSeries(7, 40);
const cents = (price) => Math.round(price * 1200) / 100;

/** Forty made-up weekdays from 4 January 2010, priced near 1,200. */
export const BARS = Array.from(made.time, (time, at) => {
  const [y, m, d] = isoTime(time).slice(0, 10).split("-");
  const [o, h, l, c] = [made.open, made.high, made.low, made.close].map((column) => cents(column[at]));
  return { time, iso: `${y}-${m}-${d}`, y, m, d, o, h, l, c, v: made.volume[at], at };
});

export function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export const read = (content, settings = {}, name = "prices.csv") =>
  readPrices([join(folderOf({ [name]: content }), name)], settings);

/** The Problem that reading ends in. */
export const refusal = (...given) =>
  read(...given).then(
    () => Promise.reject(new Error("The file was read.")),
    (problem) => problem,
  );

export const table = (header, row, bars = BARS) =>
  `${header ? `${header}\n` : ""}${bars.map(row).join("\n")}\n`;

export const ohlc = ({ o, h, l, c }, separator = ",") => [o, h, l, c].join(separator);

export const barsOf = ({ time, open, high, low, close }) =>
  Array.from(time, (opens, at) => [opens, open?.[at], high?.[at], low?.[at], close[at]]);

export const EXPECTED = BARS.map(({ time, o, h, l, c }) => [time, o, h, l, c]);

export const timesOf = ({ series }) => Array.from(series[0].time, (time) => isoTime(time).slice(0, 16));
