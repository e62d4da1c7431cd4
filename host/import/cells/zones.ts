import { DAY, dayOf } from "#engine/market/time";
import { Problem } from "#engine/problem";

/** How far a zone's clocks are ahead of UTC at an instant, in milliseconds. */
export type Zone = (instant: number) => number;

const HOUR = 3_600_000;
// CST, IST and BST are left out: each stands for several zones.
const HOURS_AHEAD = new Map(
  Object.entries({
    Z: 0,
    UTC: 0,
    GMT: 0,
    EDT: -4,
    CDT: -5,
    MDT: -6,
    PDT: -7,
    EST: -5,
    MST: -7,
    PST: -8,
  }).concat(
    Object.entries({
      CEST: 2,
      EEST: 3,
      MSK: 3,
      HKT: 8,
      SGT: 8,
      JST: 9,
      KST: 9,
      AEST: 10,
      AEDT: 11,
      CET: 1,
      EET: 2,
    }),
  ),
);
const SHORT_NAMES = new Map([
  ["ET", "America/New_York"],
  ["CT", "America/Chicago"],
  ["PT", "America/Los_Angeles"],
]);

function fixedOffset(name: string): number {
  const match = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?(\d\d))?(?::(\d\d))?$/.exec(name);
  if (!match) return (HOURS_AHEAD.get(name) ?? NaN) * HOUR;
  const [, sign, hours, minutes = 0, seconds = 0] = match;
  return (sign === "-" ? -1000 : 1000) * ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds));
}

function regionalZone(timeZone: string): Zone | undefined {
  let writer: Intl.DateTimeFormat;
  try {
    writer = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    return undefined;
  }
  const exactly: Zone = (instant) => fixedOffset(writer.format(instant).split(" ").at(-1)!);
  // Intl is too slow to ask on every row, so it is asked once a day, except on days when the clocks change.
  const byDay = new Map<number, number>();
  const atStartOf = (day: number): number => byDay.get(day) ?? byDay.set(day, exactly(day * DAY)).get(day)!;
  return (instant) => {
    const offset = atStartOf(dayOf(instant));
    return offset === atStartOf(dayOf(instant) + 1) ? offset : exactly(instant);
  };
}

/** The zone that a cell states: an offset, an abbreviation with one meaning, or a region. */
export function statedZone(name: string): Zone | undefined {
  const offset = fixedOffset(name.toUpperCase());
  if (!Number.isNaN(offset)) return () => offset;
  const region = SHORT_NAMES.get(name) ?? name;
  return region.includes("/") ? regionalZone(region) : undefined;
}

/** As a setting, CET and EET are regions, with their summer time. */
export function chosenZone(name: string): Zone {
  const zone = /^[CE]ET$/i.test(name) ? regionalZone(name) : statedZone(name);
  if (zone) return zone;
  throw new Problem(
    "time-zone",
    `There is no time zone "${name}". Set "timeZone" to a name such as America/New_York, or an offset such as +02:00.`,
  );
}

/** When the clocks go back, an hour is told twice. The bar before, and the way that rows run, say which is meant. */
export function instantOf(wall: number, zone: Zone, previous: number, newestFirst: boolean): number {
  const before = zone(wall - DAY);
  const after = zone(wall + DAY);
  const [early, late] = [wall - before, wall - after];
  if (before === after || zone(late) !== after) return early;
  if (zone(early) !== before) return late;
  return (newestFirst ? late < previous : early <= previous) ? late : early;
}
