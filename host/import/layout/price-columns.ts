import { Problem } from "#engine/problem";
import { ENCODING_ADVICE } from "../formats/text.ts";
import { liesWithin, rolesByShape, valuesOf } from "./by-shape.ts";
import { type Column, type Frame, mostly, nameOf } from "./frame.ts";
import { type Roles, runsNewestFirst, withRole } from "./time-columns.ts";
import { isValueRole, type ValueRole } from "./vocabulary.ts";

/** The columns of one symbol, or of whichever symbol each row names. */
export interface PriceGroup {
  name: string;
  columns: Map<ValueRole, Column>;
}

const TICKER = /^[A-Z\d^][A-Z\d.=^_/ :-]*$/;
const QUOTES = ["mid", "bid", "ask"];
const SET_ROLES = 'Say which column is the "close" in "columns".';

const closesOnly = (columns: Column[], nameFor: (column: Column) => string): PriceGroup[] =>
  columns.map((column) => ({ name: nameFor(column), columns: new Map([["close", column]]) }));

/** The symbol of each column, from a second row of the header. A merged cell covers those to its right. */
function symbolsAbove({ otherHeaders, columns }: Frame, closes: Column[]): string[] | undefined {
  for (const cells of otherHeaders) {
    let last = "";
    const names = columns.map(({ index }) => (last = cells[index] || last));
    const ofCloses = new Set(closes.map(({ index }) => names[index]));
    if (closes.length > 1 && ofCloses.size === closes.length && !ofCloses.has("")) return names;
    const repeats = columns.filter(({ index }) => cells[index] === cells[closes[0].index]).length > 2;
    if (
      closes.length === 1 &&
      repeats &&
      TICKER.test(names[closes[0].index]) &&
      !/^(?:USD|EUR|GBP)$/.test(names[closes[0].index])
    )
      return names;
  }
  return undefined;
}

function groupsByLabel(frame: Frame, free: Column[], chosen: Roles): PriceGroup[] {
  // O, L, C, V, LOW and NAV are tickers too.
  const letters = ["o", "h", "l", "c"].every((letter) =>
    free.some(({ label }) => label.toLowerCase() === letter),
  );
  const allTickers =
    free.length > 3 && mostly(free, ({ label, meaning }) => !meaning && TICKER.test(label), 0.7);
  if (allTickers && chosen.size === 0 && !free.some(({ label }) => /close/i.test(label))) return [];
  const labelled = free.filter(
    ({ label, meaning }) => isValueRole(meaning?.sense) && (letters || !/^\w$/.test(label)),
  );

  const roleOf = (column: Column) => (chosen.get(column) ?? column.meaning!.sense) as ValueRole;
  const rankOf = (column: Column): number => {
    if (chosen.has(column)) return -1;
    // A column of zeros, as MetaTrader's real volume often is, gives way to another.
    return column.meaning!.rank + (column.cells.some((cell) => /[1-9]/.test(String(cell))) ? 0 : 100);
  };
  const ranked = [...chosen.keys(), ...labelled].sort((a, b) => rankOf(a) - rankOf(b));
  const closing =
    ranked.find((column) => roleOf(column) === "close") ??
    ranked.find((column) => roleOf(column) === "adjustedClose");
  if (!closing) return [];
  const closes = ranked.filter(
    (column) => roleOf(column) === roleOf(closing) && (column.label === closing.label || chosen.has(column)),
  );
  const symbols = symbolsAbove(frame, closes);
  if (!symbols && closes.length > 1) {
    if (closes.every((column) => chosen.has(column)))
      return closesOnly(closes, ({ label, index }) => label || `Column ${index + 1}`);
    if (!chosen.has(closing) && closes.some(({ cells }) => cells.join() !== closing.cells.join())) {
      throw new Problem(
        "ambiguous-columns",
        `Columns ${closes.map(({ index }) => index + 1).join(" and ")} are each called ${nameOf(closing)}. ${SET_ROLES}`,
      );
    }
  }

  const byOwner = new Map<string, PriceGroup>();
  for (const column of ranked) {
    const name =
      symbols?.[column.index] ??
      (chosen.has(column) && chosen.has(closing) ? "" : (column.meaning?.owner ?? ""));
    const group = byOwner.get(name) ?? byOwner.set(name, { name, columns: new Map() }).get(name)!;
    if (!group.columns.has(roleOf(column))) group.columns.set(roleOf(column), column);
  }
  const groups = [...byOwner.values()].filter(
    ({ columns }) => columns.has("close") || columns.has("adjustedClose"),
  );
  const [only] = ["", ...QUOTES].flatMap((name) =>
    groups.filter((group) => group.name.toLowerCase() === name),
  );
  if (!only) return groups;
  const volume = ranked.find((column) => roleOf(column) === "volume");
  if (volume && !only.columns.has("volume")) only.columns.set("volume", volume);
  return [{ ...only, name: "" }];
}

/** An adjusted close with no plain one is the close. The other prices stay only if they are on its scale. */
function promoteAdjusted({ columns }: PriceGroup): void {
  const [close, adjusted, low, high] = (["close", "adjustedClose", "low", "high"] as const).map((role) =>
    columns.get(role),
  );
  if (close || !adjusted) return;
  columns.set("close", adjusted).delete("adjustedClose");
  if (low && high && liesWithin(adjusted, low, high)) return;
  for (const role of ["open", "high", "low"] as const) columns.delete(role);
}

/** A volume is nowhere near the price, or jumps about as no price does. */
function isVolumeLike(column: Column): boolean {
  const values = valuesOf(column);
  return mostly(values.slice(1), (value, at) => !(Math.abs(value / values[at] - 1) < 0.1));
}

function groupsByShape(numeric: Column[], date: Column, hasLabels: boolean): PriceGroup[] {
  const roles = rolesByShape(numeric, numeric.length > 3 && runsNewestFirst(date), hasLabels);
  if (roles) return [{ name: "", columns: new Map(Array.from(roles, ([column, role]) => [role, column])) }];
  if (hasLabels) return [];
  const [close, volume] = numeric;
  if (numeric.length === 1) return closesOnly(numeric, () => "");
  if (numeric.length === 2 && isVolumeLike(volume) && !isVolumeLike(close)) {
    return [
      {
        name: "",
        columns: new Map([
          ["close", close],
          ["volume", volume],
        ]),
      },
    ];
  }
  throw new Problem(
    "ambiguous-columns",
    `It has no header, and its columns don't behave as an open, high, low and close. ${SET_ROLES} If its numbers have decimal commas, separate the columns with semicolons.`,
  );
}

/** `guessed` is set where labels could not be understood, and the columns' behaviour decided. */
export function findPriceGroups(frame: Frame, roles: Roles): { groups: PriceGroup[]; guessed: boolean } {
  const free = frame.columns.filter(
    (column) => !roles.has(column) && column.kind !== "date" && column.kind !== "clock",
  );
  const chosen: Roles = new Map([...roles].filter(([, role]) => isValueRole(role)));
  const values = free.filter(
    ({ kind, meaning, label }) =>
      kind !== "text" && (label || !frame.labelRow) && meaning?.sense !== "ignore",
  );
  const prices = values.filter(
    ({ meaning, label }) =>
      !/^(?:change|volume)$/.test(meaning?.sense ?? "") ||
      (TICKER.test(label) && label.length < 4 && values.length > 3),
  );

  const labelled = groupsByLabel(frame, free, chosen);
  labelled.forEach(promoteAdjusted);
  // In "Gold Price, Oil Price, SPX", every column is a symbol, though only two say what they hold.
  const isPartial =
    chosen.size === 0 &&
    labelled.length < prices.length &&
    labelled.every(({ name, columns }) => name && columns.size === 1 && columns.get("close")!.meaning?.owner);
  if (labelled.length && !isPartial) return { groups: labelled, guessed: false };

  const numeric = values.filter(({ kind }) => kind === "number");
  const shaped =
    numeric.length > 12 && frame.labelRow
      ? []
      : groupsByShape(numeric, withRole(roles, "date")[0], frame.labelRow > 0);
  if (shaped.length) {
    for (const [column, role] of chosen) shaped[0].columns.set(role as ValueRole, column);
    return { groups: shaped, guessed: frame.labelRow > 0 };
  }
  const garbled = prices.find(({ label }) => label.includes("\uFFFD"));
  if (garbled)
    throw new Problem(
      "encoding",
      `The label of column ${garbled.index + 1} is not UTF-8 text. ${ENCODING_ADVICE}`,
    );
  const senses = new Set(prices.filter(({ label }) => label.length > 1).map(({ meaning }) => meaning?.sense));
  const isBar =
    chosen.size > 0 ||
    (prices.length < 12 &&
      ["open", "high", "low"].filter((role) => senses.has(role as ValueRole)).length > 1);
  if (isBar || prices.length === 0 || (prices.length > 1 && withRole(roles, "symbol").length)) {
    throw new Problem("no-close", `No column is named as the closing price. ${SET_ROLES}`);
  }
  const groups = closesOnly(
    prices,
    ({ label, meaning }) => (meaning?.sense === "close" && meaning.owner) || label,
  );
  const volume = values.find((column) => !prices.includes(column) && column.meaning?.sense === "volume");
  if (volume && groups.length === 1) groups[0].columns.set("volume", volume);
  return { groups, guessed: false };
}
