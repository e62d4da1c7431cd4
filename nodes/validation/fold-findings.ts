import type { Params } from "#engine/formula/syntax";
import { calendarOf } from "#engine/market/frame";
import { barsIn } from "#engine/market/spans";
import { parseTime } from "#engine/market/time";
import type { Finding } from "#engine/problem";
import { fittingTest, type FoldSettings, USUAL_FOLD_CAP } from "#engine/validation/folds";
import { formatParams, formatTime, plural } from "#engine/view/format";
import { notice, warning, when } from "../findings.ts";
import type { Walked } from "./walk.ts";

/** A train window should hold the longest look-back this many times over. */
const LOOK_BACKS = 3;
const FEW_TRADES = 3;

const foldNumbers = (applies: boolean[]): number[] =>
  applies.flatMap((does, fold) => (does ? [fold + 1] : []));

const named = (folds: number[]): string => `${folds.length === 1 ? "fold" : "folds"} ${folds.join(", ")}`;

export function cashFindings({ picks }: Walked): Finding[] {
  const inCash = foldNumbers(picks.map((pick) => pick < 0));
  return when(inCash.length > 0, () =>
    warning(
      "fold-in-cash",
      `No candidate could win ${named(inCash)}, for too few trades or a ruin, so the test there stays in cash.`,
    ),
  );
}

export function foldFindings(walked: Walked, node: string, settings: FoldSettings): Finding[] {
  const { search, folds, judged } = walked;
  const { warm } = search;
  const time = calendarOf(search.model.market);
  const train = barsIn(folds[0].train);
  const span = time.length - folds[0].train[0].from;
  const byLength = settings.test !== undefined;

  /** Offered only where the tests would still have a third of the bars. */
  const longerTrain = (bars: number): Finding["fix"] => {
    const testRatio = Math.floor((1000 * (span - bars)) / (settings.folds * bars)) / 1000;
    const change = byLength ? { train: `${bars} bars` } : { testRatio };
    return 3 * bars <= 2 * span
      ? { label: `Train on ${plural(bars, "bar")}`, node, settings: change }
      : undefined;
  };
  const fewerFolds = (): Finding["fix"] => {
    const shorter = byLength
      ? { test: fittingTest(time, warm, settings, USUAL_FOLD_CAP), step: undefined }
      : { folds: Math.min(settings.folds, USUAL_FOLD_CAP) };
    return {
      label: "Go back to the cap of 7",
      node,
      settings: { maxFolds: undefined, ...(folds.length > USUAL_FOLD_CAP && shorter) },
    };
  };
  const thin = foldNumbers(
    judged.folds.map(({ inSample }) => inSample !== null && inSample.trades < FEW_TRADES),
  );

  return [
    ...cashFindings(walked),
    ...when(settings.maxFolds > USUAL_FOLD_CAP, () =>
      warning(
        "raised-fold-cap",
        `The fold cap is raised to ${settings.maxFolds}. Many short folds add noise and no evidence. The stamp will show it.`,
        fewerFolds(),
      ),
    ),
    ...when(train < LOOK_BACKS * warm, () =>
      warning(
        "short-train",
        `A train window of ${plural(train, "bar")} is short against a look-back of ${plural(warm, "bar")}: it holds few independent signals.`,
        longerTrain(LOOK_BACKS * warm + settings.gap),
      ),
    ),
    ...when(thin.length > 0, () =>
      warning(
        "few-trades",
        `In ${named(thin)}, the winner was picked on fewer than ${FEW_TRADES} trades.`,
        longerTrain(Math.ceil(1.5 * train)),
      ),
    ),
    ...when(settings.start !== undefined && parseTime(settings.start) <= time[warm - 1], () =>
      notice(
        "late-start",
        `The folds start on ${formatTime(time[warm])}, later than "start", since not every candidate is warm before then.`,
      ),
    ),
    ...when(byLength && settings.folds !== USUAL_FOLD_CAP, () =>
      notice("count-ignored", 'The lengths "train" and "test" set the folds, so "folds" has no effect.', {
        label: "Reset it",
        node,
        settings: { folds: undefined },
      }),
    ),
  ];
}

export function medianFindings({ winners }: Walked, median: { params: Params; moved: boolean }): Finding[] {
  const config = formatParams(median.params);
  const wasChosen = winners.some(
    (winner) => winner && Object.entries(median.params).every(([name, value]) => winner[name] === value),
  );
  return [
    ...when(median.moved, () =>
      notice(
        "median-moved",
        `The folds' median fails "where", so the nearest candidate stands in for it: ${config}.`,
      ),
    ),
    ...when(!wasChosen, () =>
      notice(
        "median-unchosen",
        `No fold chose the median config, ${config}, so it has never been tested on unseen bars.`,
      ),
    ),
  ];
}
