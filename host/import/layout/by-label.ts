import { Problem } from "#engine/problem";
import { liesWithin } from "./by-shape.ts";
import { type Column, type Frame, mostly, nameOf } from "./frame.ts";
import { isValueRole, type ValueRole } from "./vocabulary.ts";

/** The columns of one symbol, or of whichever symbol each row names. */
export interface PriceGroup {
  name: string;
  columns: Map<ValueRole, Column>;
}

/** The roles that the user gave. */
export type Chosen = Map<Column, ValueRole>;

export const TICKER = /^[A-Z\d^][A-Z\d.=^_/ :-]*$/;
export const NAME_THE_CLOSE = 'Say which column is the "close" in "columns".';
const BRACKETED = /(?<=.)\(([^()]+)\)$/;

/** Of several prices for one market, the first of these is read. */
const PREFERRED = ["", "mid", "bid", "ask"];

/** Each column's role, with the best claim to a role first. */
function claimsOf(free: Column[], chosen: Chosen): [Column, ValueRole][] {
  const hasLetters = ["o", "h", "l", "c"].every((letter) =>
    free.some(({ label }) => label.toLowerCase() === letter),
  );
  const labelled = free.filter(
    ({ label, meaning }) => isValueRole(meaning?.sense) && (hasLetters || !/^\w$/.test(label)),
  );
  // Charting programs append their studies, which repeat labels such as High.
  const seen = new Set<string>();
  const studiesFrom = labelled.find(({ label }) => seen.has(label) || !seen.add(label))?.index ?? Infinity;
  const rankOf = ({ meaning, index, cells }: Column): number => {
    // A volume of zeros, as MetaTrader's real volume often is, gives way to another.
    const isEmpty = !cells.some((cell) => /[1-9]/.test(String(cell)));
    return meaning!.rank + (index >= studiesFrom ? 100 : 0) + (isEmpty ? 200 : 0);
  };
  const ranks = new Map(labelled.map((column) => [column, rankOf(column)]));
  labelled.sort((a, b) => ranks.get(a)! - ranks.get(b)!);
  return [
    ...chosen,
    ...labelled.map((column): [Column, ValueRole] => [column, column.meaning!.sense as ValueRole]),
  ];
}

/** Each column's symbol, from another row of the header or from brackets. A merged cell covers those to its right. */
function symbolsOf({ otherHeaders, columns }: Frame, closes: Column[]): string[] | undefined {
  const spread = otherHeaders.map((cells) => {
    let last = "";
    return columns.map(({ index }) => (last = cells[index] || last));
  });
  if (closes.length === 1) {
    const { index } = closes[0];
    const repeatsTicker = (cells: string[]): boolean =>
      TICKER.test(cells[index] ?? "") &&
      !/^(?:USD|EUR|GBP)$/.test(cells[index]) &&
      cells.filter((cell) => cell === cells[index]).length > 2;
    return spread[otherHeaders.findIndex(repeatsTicker)];
  }
  const bracketed = columns.map(({ label }) => BRACKETED.exec(label)?.[1] ?? "");
  return [...spread, bracketed].find(
    (names) => new Set(closes.map(({ index }) => names[index]).filter(Boolean)).size === closes.length,
  );
}

/** C, NAV and LAST are tickers too, where they stand among others and not between a high and a low. */
function isTicker(close: Column, { columns }: PriceGroup, free: Column[]): boolean {
  const isUnknown = ({ label, meaning, kind }: Column): boolean =>
    !meaning && kind !== "text" && TICKER.test(label);
  if (!/^[A-Z]{1,4}$/.test(close.label) || free.filter(isUnknown).length < 2) return false;
  const [low, high] = [columns.get("low"), columns.get("high")];
  return !low || !high || !liesWithin(close, low, high) || mostly(free, isUnknown, 0.9);
}

/** Empty where no label names a close. */
export function groupsByLabel(frame: Frame, free: Column[], chosen: Chosen, isLong: boolean): PriceGroup[] {
  const claims = claimsOf(free, chosen);
  const best =
    claims.find(([, role]) => role === "close") ?? claims.find(([, role]) => role === "adjustedClose");
  if (!best) return [];
  const [closing, closingRole] = best;
  const stem = ({ label }: Column): string => label.replace(BRACKETED, "");
  const isRival = (column: Column): boolean =>
    chosen.has(closing) ? chosen.has(column) : stem(column) === stem(closing);
  const closes = claims
    .filter(([column, role]) => role === closingRole && isRival(column))
    .map(([column]) => column);
  const symbols = symbolsOf(frame, closes);
  const isUnclear = !symbols && closes.length > 1;
  if (
    isUnclear &&
    !chosen.has(closing) &&
    closes.some(({ cells }) => cells.join() !== closing.cells.join())
  ) {
    const numbers = closes.map(({ index }) => index + 1).join(" and ");
    throw new Problem(
      "ambiguous-columns",
      `Columns ${numbers} are each called ${nameOf(closing)}. ${NAME_THE_CLOSE}`,
    );
  }

  function ownerOf(column: Column): string {
    const owner = column.meaning?.owner ?? "";
    if (symbols || !chosen.has(column)) return symbols?.[column.index] ?? owner;
    if (isUnclear && chosen.has(closing)) return owner || column.label || `Column ${column.index + 1}`;
    return closing.meaning?.owner ?? "";
  }
  const byOwner = new Map<string, PriceGroup>();
  for (const [column, role] of claims) {
    const name = ownerOf(column);
    const group = byOwner.get(name) ?? { name, columns: new Map() };
    if (!group.columns.has(role)) group.columns.set(role, column);
    byOwner.set(name, group);
  }
  const own = byOwner.get(ownerOf(closing))!;
  if (!isLong && !chosen.has(closing) && isTicker(closing, own, free)) return [];

  const hasClose = ({ columns }: PriceGroup): boolean =>
    symbols
      ? closes.includes(columns.get(closingRole)!)
      : columns.has("close") || columns.has("adjustedClose");
  const closed = [...byOwner.values()].filter(hasClose);
  const groups = chosen.has(closing) && closes.length === 1 ? [own] : closed;
  const [preferred] = PREFERRED.flatMap((name) =>
    groups.filter((group) => group.name.toLowerCase() === name),
  );
  if (!preferred && groups.length > 1) return groups;
  const only = preferred ? { ...preferred, name: "" } : groups[0];
  const volume = claims.find(([, role]) => role === "volume");
  if (volume && !only.columns.has("volume")) only.columns.set("volume", volume[0]);
  return [only];
}
