// Splitters. They know bars and dates, and no model.
import { type Length, lengthIn, parseLength } from "../market/length.ts";
import { barsIn, mergeSpans } from "../market/spans.ts";
import { addMonths, countBefore, parseTime, type Span } from "../market/time.ts";
import { Problem } from "../problem.ts";
import { plural } from "../view/format.ts";

export const USUAL_FOLD_CAP = 7;
export const MOST_FOLDS = 200;
const LEAST_BARS = 2;

/** In bars. */
export interface Fold {
  train: Span[];
  test: Span;
  dropped: Span[];
}

export interface FoldSettings {
  scheme: "rolling" | "anchored";
  start?: string;
  folds: number;
  testRatio: number;
  train?: string;
  test?: string;
  step?: string;
  gap: number;
  maxFolds: number;
}

interface Edges {
  trainFrom: number;
  from: number;
  to: number;
}

interface Start {
  time: Float64Array;
  bar: number;
  /** The time that calendar edges are counted from. */
  at: number;
}

const MORE_BARS = "use more history, or move the anchor later";

const nonEmpty = (...spans: Span[]): Span[] => spans.filter(({ from, to }) => from < to);

/** No fold begins before every candidate is warm, whatever `start` says. */
function startOf(time: Float64Array, warm: number, start: string | undefined): Start {
  const at = start === undefined ? -Infinity : parseTime(start);
  if (Number.isNaN(at))
    throw new Problem(
      "bad-setting",
      `The setting "start" is "${start}", which is not a date. Write it as 2019-01-31.`,
    );
  const bar = countBefore(time, at);
  if (bar === time.length)
    throw new Problem(
      "too-few-bars",
      `No bar before the anchor is as late as "start", ${start}. Make it earlier.`,
    );
  return bar < warm ? { time, bar: warm, at: time[warm] } : { time, bar, at };
}

function byCount({ time, bar }: Start, folds: number, testRatio: number): Edges[] {
  const test = Math.floor((time.length - bar) / (folds + 1 / testRatio) + 1e-9);
  const first = time.length - folds * test;
  return Array.from({ length: folds }, (_, fold) => ({
    trainFrom: bar + fold * test,
    from: first + fold * test,
    to: first + (fold + 1) * test,
  }));
}

/** Stops once there are more than anyone could ask for. */
function byLength({ time, at }: Start, train: Length, test: Length, step: Length): Edges[] {
  const edge = (trains: number, steps: number, tests: number): number => {
    const total = (part: keyof Length) => trains * train[part] + steps * step[part] + tests * test[part];
    const reached = addMonths(at, total("months")) + total("milliseconds");
    return Number.isNaN(reached)
      ? time.length
      : Math.min(countBefore(time, reached) + total("bars"), time.length);
  };
  const folds: Edges[] = [];
  for (let fold = 0; fold < 100 * MOST_FOLDS && edge(1, fold, 0) < time.length; fold++) {
    const [from, to] = [edge(1, fold, 0), edge(1, fold, 1)];
    if (from < to) folds.push({ trainFrom: edge(0, fold, 0), from, to });
  }
  const [before, last] = folds.slice(-2);
  if (last?.to === time.length && 4 * (last.to - last.from) < before.to - before.from)
    before.to = folds.splice(-1)[0].to;
  return folds;
}

/** The shortest test, in the unit that it was given in, that makes no more than `cap` folds. */
export function fittingTest(time: Float64Array, warm: number, settings: FoldSettings, cap: number): string {
  const start = startOf(time, warm, settings.start);
  if (settings.train === undefined || settings.test === undefined) {
    const [{ from, to }] = byCount(start, cap, settings.testRatio);
    return `${to - from} bars`;
  }
  const train = parseLength(settings.train, "train");
  const { unit } = parseLength(settings.test, "test");
  const fits = (count: number) =>
    byLength(start, train, lengthIn(unit, count), lengthIn(unit, count)).length <= cap;
  let [low, high] = [0, 1];
  while (!fits(high)) [low, high] = [high, 2 * high];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) high = middle;
    else low = middle;
  }
  return `${high} ${unit}${high === 1 ? "" : "s"}`;
}

function edgesOf(start: Start, settings: FoldSettings): Edges[] {
  const { train, test, step = test } = settings;
  if (train === undefined && step === undefined) return byCount(start, settings.folds, settings.testRatio);
  if (train === undefined || test === undefined || step === undefined) {
    throw new Problem(
      "bad-setting",
      'Folds by length need both "train" and "test". Give both, or leave all lengths out to split by count.',
    );
  }
  const [trainLength, testLength, stepLength] = Object.entries({ train, test, step }).map(
    ([setting, text]) => {
      const length = parseLength(text, setting);
      if (length.months + length.milliseconds + length.bars > 0) return length;
      throw new Problem(
        "bad-setting",
        `The setting "${setting}" is "${text}", but must be longer than nothing.`,
      );
    },
  );
  const edges = byLength(start, trainLength, testLength, stepLength);
  const isShorter = (["months", "milliseconds", "bars"] as const).some(
    (part) => stepLength[part] > 0 && stepLength[part] < testLength[part],
  );
  if (isShorter || edges.some(({ from }, fold) => fold > 0 && from < edges[fold - 1].to)) {
    throw new Problem(
      "overlapping-tests",
      `The step, ${step}, is shorter than the test, ${test}, so tests would overlap and count bars twice. Make "step" at least as long, or leave it out.`,
    );
  }
  return edges;
}

export function walkForwardFolds(time: Float64Array, warm: number, settings: FoldSettings): Fold[] {
  const start = startOf(time, warm, settings.start);
  const edges = edgesOf(start, settings);
  const { maxFolds, gap, scheme } = settings;
  if (edges.length > maxFolds) {
    const fitting = fittingTest(time, warm, settings, maxFolds);
    const shorter =
      settings.test === undefined
        ? `set "folds" to ${maxFolds}, which makes each test ${fitting}`
        : `set "test" to "${fitting}"`;
    const higher = `raise "maxFolds"${edges.length <= MOST_FOLDS ? ` to ${edges.length}` : `, up to ${MOST_FOLDS}`}`;
    throw new Problem(
      "too-many-folds",
      `That makes ${plural(edges.length, "fold")}, over the cap of ${maxFolds}: many short folds add noise and no evidence. Either ${shorter}, or ${higher}, which the stamp will show.`,
      [
        settings.test === undefined
          ? { label: `Use ${plural(maxFolds, "fold")}`, settings: { folds: maxFolds } }
          : { label: `Test on ${fitting}`, settings: { test: fitting, step: undefined } },
        ...(edges.length <= MOST_FOLDS
          ? [{ label: `Raise the cap to ${edges.length}`, settings: { maxFolds: edges.length } }]
          : []),
      ],
    );
  }
  const folds = edges.map(({ trainFrom, from, to }) => ({
    train: [{ from: scheme === "anchored" ? start.bar : trainFrom, to: from - gap }],
    test: { from, to },
    dropped: nonEmpty({ from: from - gap, to: from }),
  }));
  const leastTest = settings.test === undefined ? LEAST_BARS : 1;
  if (
    folds.length > 0 &&
    folds.every(({ train, test }) => barsIn(train) >= LEAST_BARS && barsIn([test]) >= leastTest)
  )
    return folds;
  const fewer = settings.test === undefined ? "Use fewer folds" : 'Shorten "train"';
  throw new Problem(
    "too-few-bars",
    `Too few bars for these folds: ${plural(time.length - start.bar, "bar")} lie between the start, once the model is warm, and the anchor. ${fewer}${gap > 0 ? ' or a smaller "gap"' : ""}, ${MORE_BARS}.`,
  );
}

/** Each test trains on all other bars, less `purge` on both its sides and `embargo` more after it. */
export function purgedFolds(
  bars: number,
  warm: number,
  { folds, purge, embargo }: Record<"folds" | "purge" | "embargo", number>,
): Fold[] {
  const edge = (fold: number) => warm + Math.floor((fold * (bars - warm)) / folds);
  return Array.from({ length: folds }, (_, fold) => {
    const test = { from: edge(fold), to: edge(fold + 1) };
    const [before, after] = [Math.max(warm, test.from - purge), Math.min(bars, test.to + purge + embargo)];
    const train = nonEmpty({ from: warm, to: before }, { from: after, to: bars });
    if (barsIn(train) < LEAST_BARS || barsIn([test]) < LEAST_BARS) {
      throw new Problem(
        "too-few-bars",
        `Too few bars are left for fold ${fold + 1}. Use fewer folds or a smaller purge and embargo, ${MORE_BARS}.`,
      );
    }
    return { train, test, dropped: nonEmpty({ from: before, to: test.from }, { from: test.to, to: after }) };
  });
}

/** The folds' tests, with those that touch made one. */
export const stitchedSpans = (folds: readonly Fold[]): Span[] => mergeSpans(folds.map(({ test }) => test));
