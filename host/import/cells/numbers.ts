import type { Cell, DecimalMark } from "../formats/table.ts";

const CODES =
  "USDT? EUR GBP GBX GBp JPY CHF CAD AUD NZD SEK NOK DKK PLN CZK HUF RUB TRY INR CNY HKD SGD KRW BRL MXN ZAR";
const CURRENCY = String.raw`(?:[A-Z]{0,3}\p{Sc}|${CODES.replaceAll(" ", "|")}|(?:kr|Fr|Rs|Rp|руб)\.?|zł|Kč|Ft|TL|[円元원])`;
const POWERS = { k: 3, K: 3, m: 6, M: 6, Mio: 6, B: 9, bn: 9, Mrd: 9, T: 12, 万: 4, 亿: 8, 億: 8, "%": -2 };
const WRITTEN = new RegExp(
  String.raw`^'?(\(|[-+]?)\s*${CURRENCY}?\s*([-+(]?)([.,]?\d(?:[\d.,' ]*\d)?[.,]?)(?:[eE]([-+]?\d{1,3}))?` +
    String.raw`\s*(${Object.keys(POWERS).join("|")})?\s*${CURRENCY}?([-)]?)$`,
  "u",
);

/** Groups are of three digits, or of two before the last three as in India. */
const DIGITS = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{2,3})*[,' ]\d{3})(?:\.\d*)?$/,
  ",": /^(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d*)?$/,
};
const PLAIN = /^-?\d+(?:\.\d+)?$/;
const MISSING = /^(?:[-–—.?*\s]*|#.*|n[./]?[ad]\.?|nan|nat|null|none|nil|<na>|\\n|missing|-?inf)$/i;

/** A mark that programs write in place of a value. */
export const isMissing = (cell: Cell): boolean => typeof cell === "string" && MISSING.test(cell);

/** A word in place of a number is a blank, and so is an error such as #DIV/0!. */
export const hasDigits = (cell: Cell): boolean =>
  typeof cell === "number" || (/\p{Nd}/u.test(cell) && !cell.startsWith("#"));

/** NaN unless the whole cell is a number written with that decimal mark. */
export function parseNumber(cell: Cell, mark: DecimalMark): number {
  if (typeof cell === "number") return cell;
  if (mark === "." && PLAIN.test(cell)) return Number(cell);
  const match = WRITTEN.exec(cell.normalize("NFKC").replace("−", "-").replaceAll("’", "'"));
  if (!match || !DIGITS[mark].test(match[3])) return NaN;
  const [, before, after, written, exponent = "0", suffix, trailing] = match;
  const digits = written.replace(mark === "." ? /[,' ]/g : /[.' ]/g, "").replace(",", ".");
  const size = Number(`${digits}e${Number(exponent) + (suffix ? POWERS[suffix as keyof typeof POWERS] : 0)}`);
  if (!Number.isFinite(size)) return NaN;
  return /[-(]/.test(before + after + trailing) ? -size : size;
}

export const isNumber = (cell: Cell): boolean =>
  !Number.isNaN(parseNumber(cell, ".")) || !Number.isNaN(parseNumber(cell, ","));

/** A cell as a message may show it. The reader sees the holdout, so it never quotes a digit of a price. */
export const masked = (cell: Cell): string => `"${String(cell).slice(0, 40).replace(/\p{N}/gu, "#")}"`;
