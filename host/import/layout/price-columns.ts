import { Problem } from "#engine/problem";
import { ENCODING_ADVICE } from "../formats/text.ts";
import { type Chosen, groupsByLabel, NAME_THE_CLOSE, type PriceGroup, TICKER } from "./by-label.ts";
import { liesWithin, movesLikePrice, rolesByShape } from "./by-shape.ts";
import type { Column, Frame } from "./frame.ts";
import { type Roles, runsNewestFirst, withRole } from "./time-columns.ts";
import { isValueRole, type ValueRole } from "./vocabulary.ts";

/** A labelled table of more numbers than this is not taken for one bar by its shape. */
const WIDEST_BAR = 12;

/** An adjusted close with no plain one is the close. The other prices stay only if they are on its scale. */
function promoteAdjusted({ columns }: PriceGroup): void {
  const [adjusted, low, high] = [columns.get("adjustedClose"), columns.get("low"), columns.get("high")];
  if (columns.has("close") || !adjusted) return;
  columns.set("close", adjusted).delete("adjustedClose");
  if (low && high && liesWithin(adjusted, low, high)) return;
  for (const role of ["open", "high", "low"] as const) columns.delete(role);
}

/** The user's corrections are laid over what the shape says, so that one correction leaves the rest alone. */
function groupByShape({ columns, labelRow }: Frame, roles: Roles, chosen: Chosen): PriceGroup | undefined {
  const numeric = columns.filter(
    (column) => column.kind === "number" && !/^(?:date|time|symbol)$/.test(roles.get(column) ?? ""),
  );
  if (labelRow && numeric.length > WIDEST_BAR) return undefined;
  const newestFirst = numeric.length > 3 && runsNewestFirst(withRole(roles, "date")[0]);
  const found = rolesByShape(numeric, newestFirst, labelRow > 0);
  if (!found) return undefined;
  const claims = [...[...found].filter(([column]) => !roles.has(column)), ...chosen];
  const group = { name: "", columns: new Map(claims.map(([column, role]) => [role, column])) };
  return group.columns.has("close") ? group : undefined;
}

/** In a table of closes, "Volume" is no symbol, but V is one if it moves like a price. */
const maySymbolise = (column: Column): boolean =>
  !/^(?:change|volume)$/.test(column.meaning?.sense ?? "") ||
  (column.label.length < 5 && TICKER.test(column.label) && movesLikePrice(column));

function tableOfCloses(prices: Column[], values: Column[], mustBeBar: boolean): PriceGroup[] {
  const garbled = prices.find(({ label }) => label.includes("\uFFFD"));
  if (garbled)
    throw new Problem(
      "encoding",
      `The label of column ${garbled.index + 1} is not UTF-8 text. ${ENCODING_ADVICE}`,
    );
  const barLabels = prices.filter(
    ({ label, meaning }) => label.length > 1 && /^(?:open|high|low)$/.test(meaning?.sense ?? ""),
  );
  if (mustBeBar || prices.length === 0 || (barLabels.length > 1 && prices.length <= WIDEST_BAR)) {
    throw new Problem("no-close", `No column is named as the closing price. ${NAME_THE_CLOSE}`);
  }
  const groups = prices.map((column): PriceGroup => {
    const name = (column.meaning?.sense === "close" && column.meaning.owner) || column.label;
    return { name, columns: new Map([["close", column]]) };
  });
  const twice = groups.find(({ name }, at) => groups.findIndex((other) => other.name === name) < at);
  if (twice)
    throw new Problem(
      "ambiguous-columns",
      `Two columns are called "${twice.name}". Give one the role "ignore" in "columns".`,
    );
  const volume = values.find((column) => !prices.includes(column) && column.meaning?.sense === "volume");
  if (volume && groups.length === 1) groups[0].columns.set("volume", volume);
  return groups;
}

const BY_SHAPE =
  "its labels are not known, so the open, high, low and close were told apart by how they move";
const AS_SYMBOLS = "no label names a price, so each column of numbers was read as the closes of one symbol";

/** `guess` tells the user what was assumed, where the labels did not say. */
export function findPriceGroups(frame: Frame, roles: Roles): { groups: PriceGroup[]; guess?: string } {
  const free = frame.columns.filter(
    (column) => !roles.has(column) && column.kind !== "date" && column.kind !== "clock",
  );
  const chosen: Chosen = new Map(
    [...roles].filter((entry): entry is [Column, ValueRole] => isValueRole(entry[1])),
  );
  const isLong = withRole(roles, "symbol").length > 0;
  const values = free.filter(
    ({ kind, meaning, label }) => kind !== "text" && label && meaning?.sense !== "ignore",
  );
  const prices = values.filter(maySymbolise);

  const labelled = groupsByLabel(frame, free, chosen, isLong);
  labelled.forEach(promoteAdjusted);
  const named = labelled.flatMap(({ columns }) => [...columns.values()]);
  // In "Gold Price, Oil Price, SPX" every column is a symbol, though only two say what they hold.
  const isPartial =
    !isLong &&
    named.length === labelled.length &&
    named.length < prices.length &&
    named.every((column) => column.meaning?.owner && !chosen.has(column));
  const isSettled = labelled.length > 1 || named.some((column) => !chosen.has(column));
  if (isSettled && !isPartial) return { groups: labelled };

  const shaped = groupByShape(frame, roles, chosen);
  if (shaped) return { groups: [shaped], guess: frame.labelRow && !chosen.size ? BY_SHAPE : undefined };
  if (labelled.length && !isPartial) return { groups: labelled };
  if (frame.labelRow) {
    const groups = tableOfCloses(prices, values, chosen.size > 0 || (isLong && prices.length > 1));
    const isPlain = groups.length === 1 || groups.every(({ name }) => TICKER.test(name));
    return { groups, guess: isPlain ? undefined : AS_SYMBOLS };
  }
  throw new Problem(
    "ambiguous-columns",
    `It has no header, and its columns don't behave as an open, high, low and close. ${NAME_THE_CLOSE} If its numbers have decimal commas, separate the columns with semicolons.`,
  );
}
