/** Lower case with no accents, so that "Févr" and "fevr" are one word. */
export const fold = (text: string): string =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").normalize("NFC").replaceAll("ı", "i");

const MONTHS = "january february march april may june july august september october november december";
const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday";
const FILLERS = new Set("st nd rd th of de del at er t г года r 年 月 日 년 월 일".split(" "));
const LANGUAGES = "de de-AT fr es it pt nl sv da nb pl cs hu ro tr ru uk el id".split(" ");
const LANGUAGES_OF_WEEKDAYS = [...LANGUAGES, "zh", "ja", "ko"];

/** A name with its month counted from 1, or with 0 for a weekday. */
type Name = [string, number];

const ENGLISH: Name[] = [
  ...MONTHS.split(" ").map((name, index): Name => [name, index + 1]),
  ...WEEKDAYS.split(" ").map((name): Name => [name, 0]),
  ["mrz", 3],
];

function namesOf(part: "month" | "weekday", language: string, length: "long" | "short"): Name[] {
  const writer = new Intl.DateTimeFormat(language, { [part]: length, day: "numeric", timeZone: "UTC" });
  return Array.from({ length: 12 }, (_, month) => {
    const parts = writer.formatToParts(Date.UTC(2001, month, 1));
    const name = fold(parts.find(({ type }) => type === part)?.value ?? "").replace(".", "");
    return [name, part === "month" ? month + 1 : 0];
  });
}

// Intl is slow to start, so it is only asked about a word that is not English.
let foreign: Name[] | undefined;
const foreignNames = (): Name[] =>
  (foreign ??= (["long", "short"] as const).flatMap((length) => [
    ...LANGUAGES.flatMap((language) => namesOf("month", language, length)),
    ...LANGUAGES_OF_WEEKDAYS.flatMap((language) => namesOf("weekday", language, length)),
  ]));

function lookUp(word: string, names: Name[]): number | undefined {
  const found = names.filter(([name]) => name === word || (word.length >= 3 && name.startsWith(word)));
  const months = new Set(found.map(([, month]) => month).filter(Boolean));
  return found.length && months.size <= 1 ? ([...months][0] ?? 0) : undefined;
}

/** The month that a folded word names, 0 for another word that dates have, else undefined. */
export const monthOf = (word: string): number | undefined =>
  FILLERS.has(word) ? 0 : (lookUp(word, ENGLISH) ?? lookUp(word, foreignNames()));
