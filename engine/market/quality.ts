import type { Finding } from "../problem.ts";
import { format, formatTime, plural } from "../view/format.ts";
import { barLengthOf } from "./pace.ts";
import { firstBlank } from "./prepare.ts";
import type { RawSeries } from "./series.ts";
import { DAY } from "./time.ts";

const SPLIT_RATIOS = [2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 100, 1000];
const SMALLEST_UNIVERSE = 3;

/** One symbol under inspection. */
interface Subject extends RawSeries {
  barLength: number;
  adjust: boolean;
}

/** How often a fault occurs in one symbol, and words for its first or worst case. */
type Sighting = { count: number; example: string } | undefined;

function barsWhere({ time }: Subject, test: (bar: number) => boolean, from = 0): Sighting {
  let count = 0;
  let first = -1;
  for (let bar = from; bar < time.length; bar++) if (test(bar) && count++ === 0) first = bar;
  return count ? { count, example: `on ${formatTime(time[first])}` } : undefined;
}

function gaps({ time, barLength }: Subject): Sighting {
  // A market that never shuts has no nights or holidays to excuse a hole.
  const neverShuts = time.length * barLength > 0.95 * (time[time.length - 1] - time[0]) && time.length > 100;
  const limit = neverShuts && barLength <= DAY ? 3.5 * barLength : Math.max(7.5 * DAY, 2.5 * barLength);
  let [count, longest, end] = [0, 0, 0];
  for (let bar = 1; bar < time.length; bar++) {
    const step = time[bar] - time[bar - 1];
    if (step <= limit) continue;
    count++;
    if (step > longest) [longest, end] = [step, bar];
  }
  return count
    ? { count, example: `from ${formatTime(time[end - 1])} to ${formatTime(time[end])}` }
    : undefined;
}

function staleRuns(subject: Subject): Sighting {
  const { close, high = close, low = close, barLength } = subject;
  const tooLong = barLength < DAY ? 30 : 5;
  let run = 1;
  const completesRun = (bar: number): boolean => {
    run = close[bar] === close[bar - 1] && !(high[bar] > low[bar]) ? run + 1 : 1;
    return run === tooLong;
  };
  return barsWhere(subject, completesRun, 1);
}

function splitLikeJumps(subject: Subject): Sighting {
  const { close, open = close, adjust, adjustedClose } = subject;
  const prices = (adjust && adjustedClose) || close;
  // A vendor that adjusts seldom misses a split, so there only a very near ratio counts.
  const slack = prices === close ? 0.08 : 0.03;
  const nearSplit = (ratio: number): boolean =>
    SPLIT_RATIOS.some((split) => Math.abs(Math.max(ratio, 1 / ratio) / split - 1) < slack);
  const jumps = (bar: number): boolean => {
    const move = prices[bar] / prices[bar - 1];
    if (!(move < 0.6 || move > 1.7)) return false;
    // A split happens between bars, while a crash mostly happens inside one.
    return nearSplit(move * (open[bar] / close[bar] || 1));
  };
  return barsWhere(subject, jumps, 1);
}

function blanksIn(subject: Subject, columns: (Float64Array | undefined)[]): Sighting {
  const holed = columns.filter((column) => column !== undefined && firstBlank(column) >= 0);
  return holed.length
    ? barsWhere(subject, (bar) => holed.some((column) => Number.isNaN(column![bar])))
    : undefined;
}

interface Check extends Pick<Finding, "code" | "level"> {
  find: (subject: Subject) => Sighting;
  /** The cause, given a count. */
  cause: (count: number) => string;
  effect: string;
}

const CHECKS: Check[] = [
  {
    code: "split-like-jump",
    level: "warning",
    find: splitLikeJumps,
    cause: (count) => `${plural(count, "jump")} the size of a split`,
    effect: "A split that is not adjusted counts as a real gain or loss. Use prices with an adjusted close.",
  },
  {
    code: "high-below-low",
    level: "warning",
    find: (subject) => {
      const { high, low } = subject;
      return high && low && barsWhere(subject, (bar) => high[bar] < low[bar]);
    },
    cause: (count) => `${plural(count, "bar")} with the high below the low`,
    effect: "Stops and ranges are wrong there. Check the file, and which column is which.",
  },
  {
    code: "close-outside-range",
    level: "warning",
    find: (subject) => {
      const { high, low, close } = subject;
      const isOutside = (bar: number): boolean =>
        close[bar] > high![bar] * 1.01 || close[bar] < low![bar] * 0.99;
      return high && low && barsWhere(subject, (bar) => isOutside(bar) && high[bar] >= low[bar]);
    },
    cause: (count) => `${plural(count, "bar")} with the close outside the high and low`,
    effect: "One of those prices is wrong, or only some of the columns are adjusted.",
  },
  {
    code: "gaps",
    level: "info",
    find: gaps,
    cause: (count) => `${plural(count, "gap")} in the bars`,
    effect: "The whole move across a gap counts as one bar's return.",
  },
  {
    code: "stale-prices",
    level: "warning",
    find: staleRuns,
    cause: (count) => `${plural(count, "run")} of bars whose price never moves`,
    effect: "Stale prices understate risk, and may not have been open to trade.",
  },
  {
    code: "blanks-filled",
    level: "info",
    find: (subject) => blanksIn(subject, [subject.open, subject.high, subject.low]),
    cause: (count) => `${plural(count, "bar")} with a blank open, high or low`,
    effect: "Each was filled from the same bar's other prices.",
  },
  {
    code: "blank-adjusted-close",
    level: "warning",
    find: (subject) => blanksIn(subject, [subject.adjust ? subject.adjustedClose : undefined]),
    cause: (count) => `${plural(count, "bar")} with no adjusted close`,
    effect:
      'Each is scaled like the bar before, which can make a false jump. Fill them in, or turn "adjust" off.',
  },
];

function summarise({ code, level, find, cause, effect }: Check, subjects: Subject[]): Finding[] {
  const seen = subjects.flatMap((subject) => {
    const sighting = find(subject);
    return sighting ? [{ name: subject.name, ...sighting }] : [];
  });
  if (seen.length === 0) return [];
  const total = seen.reduce((sum, { count }) => sum + count, 0);
  const [{ name, example }] = seen;
  const where =
    seen.length > 1
      ? `${plural(seen.length, "symbol")} have ${cause(total)}, such as ${name} ${example}`
      : `${name} has ${cause(total)}, ${total > 1 ? "such as " : ""}${example}`;
  return [{ code, level, message: `${where}. ${effect}` }];
}

function lengthInWords(length: number): string {
  const units = [
    [DAY, "day"],
    [3_600_000, "hour"],
    [60_000, "minute"],
  ] as const;
  const [size, unit] = units.find(([whole]) => length % whole === 0) ?? [1000, "second"];
  return `${format(length / size, "number")}-${unit}`;
}

function mixedBarSizes(subjects: Subject[]): Finding[] {
  const sized = subjects.filter(({ time }) => time.length > 5).sort((a, b) => a.barLength - b.barLength);
  const [fast, slow] = [sized[0], sized.at(-1)];
  if (!slow || slow.barLength < 1.5 * fast.barLength) return [];
  const message = `${fast.name} has ${lengthInWords(fast.barLength)} bars and ${slow.name} has ${lengthInWords(slow.barLength)} bars. Look-backs count each symbol's own bars, and a longer bar's close shows at its open. Use one bar size.`;
  return [{ code: "mixed-bar-sizes", level: "warning", message }];
}

function survivorsOnly(subjects: Subject[]): Finding[] {
  const ends = subjects.map(({ time }) => time[time.length - 1]);
  const last = Math.max(...ends);
  const someLeft = subjects.some(({ barLength }, at) => last - ends[at] > Math.max(14 * DAY, 2 * barLength));
  if (subjects.length < SMALLEST_UNIVERSE || someLeft) return [];
  const message = `All ${subjects.length} symbols trade to the end. If they are stocks or coins picked from today's list, they are survivors only, which flatters long results. Add those that were delisted.`;
  return [{ code: "survivors-only", level: "info", message }];
}

/** What is doubtful about the bars. Give it visible bars only, since it tells of their prices. */
export function qualityFindings(visible: RawSeries[], adjust: boolean): Finding[] {
  const subjects = visible
    .filter(({ time }) => time.length > 0)
    .map((series) => ({ ...series, adjust, barLength: barLengthOf(series.time) }));
  return [
    ...CHECKS.flatMap((check) => summarise(check, subjects)),
    ...mixedBarSizes(subjects),
    ...survivorsOnly(subjects),
  ];
}
