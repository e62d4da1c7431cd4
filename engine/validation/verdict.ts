import type { Metrics } from "../book/metrics.ts";
import { sharpeInterval } from "../statistics/bootstrap.ts";
import { probabilisticSharpe } from "../statistics/luck.ts";
import { moments } from "../statistics/moments.ts";
import type { Check, Outcome, Verdict } from "../view/blocks.ts";
import { format } from "../view/format.ts";
import { benchmark, type Track } from "./backtest.ts";
import { stitchedSpans } from "./folds.ts";
import { type Chosen, stitch, type Stitched } from "./stitch.ts";

/** The interval, which rests on bars, keeps chance out. A higher bar here would only fail slow rules with a real edge. */
const LEAST_TRADES = 7;
const AMPLE_TRADES = 30;
const LEAST_EFFICIENCY = 0.5;
const LEAST_STABILITY = 0.4;
const DEEP_DRAWDOWN = -0.4;
const BOOTSTRAP_SEED = 1;

export interface Judged extends Stitched {
  benchmark: Track;
  /** The 95% interval of the stitched Sharpe ratio, yearly. */
  interval: { low: number; high: number };
  /** The stitched Sharpe ratio ÷ the winners' mean in-sample one. Null if that is not positive. */
  survival: number | null;
  probabilisticSharpe: number | null;
  verdict: Verdict;
}

export function survivalGrade(survival: number): string {
  if (survival >= 0.8) return "robust";
  if (survival >= 0.5) return "some overfit";
  return survival > 0 ? "serious overfit" : "pure overfit";
}

/** The best fold's part of the whole gain, in log terms so that the order of the folds plays no part. */
function largestShare(folds: Metrics[]): number | null {
  const gains = folds.map(({ totalReturn }) => Math.log1p(totalReturn ?? 0));
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  return total > 0 ? Math.max(...gains) / total : null;
}

function checksOf({
  metrics,
  folds,
  efficiency,
  stability,
  interval,
  benchmark: held,
}: Omit<Judged, "verdict">) {
  const tests = folds.map(({ outOfSample }) => outOfSample);
  const profitable = tests.filter(({ totalReturn }) => (totalReturn ?? 0) > 0).length;
  const share = largestShare(tests);
  const check = (
    decides: boolean,
    label: string,
    passed: boolean,
    figure: string,
    threshold: string,
    meaning: string,
  ): Check => ({
    label,
    decides,
    passed,
    figure,
    threshold,
    meaning,
  });
  // prettier-ignore
  return {
    interval: check(true, "Sharpe, 95% interval", interval.low > 0 && !metrics.ruined, `${format(interval.low, "ratio")} to ${format(interval.high, "ratio")}`, "above 0",
      "If the interval takes in zero, chance alone could have made this record."),
    efficiency: check(true, "Efficiency", (efficiency ?? 0) >= LEAST_EFFICIENCY, format(efficiency, "share"), "at least 50%",
      "The yearly return on unseen bars, as a share of the yearly return on the bars fitted."),
    folds: check(true, "Profitable folds", 2 * profitable >= tests.length, `${profitable} of ${tests.length}`, "at least half",
      "An edge shows in most periods."),
    trades: check(true, "Trades", metrics.trades >= LEAST_TRADES, format(metrics.trades, "count"), `at least ${LEAST_TRADES}`,
      "With fewer, the record rests on a handful of bets."),
    sample: check(false, "Ample trades", metrics.trades >= AMPLE_TRADES, format(metrics.trades, "count"), `at least ${AMPLE_TRADES}`,
      "With fewer, one or two trades can make or break the record."),
    stability: check(false, "Stability", stability >= LEAST_STABILITY, format(stability, "ratio"), `at least ${LEAST_STABILITY}`,
      "How alike the folds' Sharpe ratios are: 1 is all the same."),
    share: check(false, "Best fold's share", share !== null && share < 0.5, format(share, "share"), "under 50%",
      "A gain that comes from one fold may be one lucky period."),
    drawdown: check(false, "Drawdown", metrics.maxDrawdown > DEEP_DRAWDOWN, format(metrics.maxDrawdown, "change"), `within ${format(DEEP_DRAWDOWN, "change")}`,
      "Few traders keep to a rule through a deeper fall."),
    benchmark: check(false, "Against buy-and-hold", (metrics.sharpe ?? 0) > (held.metrics.sharpe ?? 0), `Sharpe ${format(metrics.sharpe, "ratio")}`, `above ${format(held.metrics.sharpe, "ratio")}`,
      "The rule should earn more for its risk than doing nothing."),
  };
}

const listed = (parts: string[]): string =>
  parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;

function verdictOf(judged: Omit<Judged, "verdict">): Verdict {
  const checks = checksOf(judged);
  const { metrics, inSample, survival } = judged;
  const failing = (reasons: [Check, string][]) =>
    listed(reasons.filter(([check]) => !check.passed).map(([, reason]) => reason));
  const doubts = failing([
    [checks.interval, "its Sharpe ratio cannot be told from zero"],
    [
      checks.efficiency,
      judged.efficiency === null
        ? "it made no money even on the bars fitted"
        : "it kept under half of its fitted return",
    ],
    [checks.folds, "most folds made no money"],
  ]);
  const cautions = failing([
    [checks.sample, `it rests on only ${metrics.trades} trades`],
    [checks.stability, "its folds differ widely"],
    [checks.share, "one fold gave half the gain or more"],
    [checks.drawdown, `it fell ${format(-metrics.maxDrawdown, "share")} at worst`],
    [checks.benchmark, "it did no better than buy-and-hold"],
  ]);
  const earned = `On bars it had not seen it earned a Sharpe of ${format(metrics.sharpe, "ratio")}, against ${format(inSample.sharpe, "ratio")} on the bars it was fitted to`;

  const say = (outcome: Outcome, sentence: string): Verdict => ({
    outcome,
    sentence,
    checks: Object.values(checks),
  });
  if (metrics.ruined) return say("overfit", "It lost all its equity on bars it had not seen.");
  if (metrics.trades === 0) return say("not enough evidence", "It made no trade on bars it had not seen.");
  if (!checks.trades.passed)
    return say(
      "not enough evidence",
      `${earned}, but its trades, ${metrics.trades} in all, are too few to judge by.`,
    );
  if (!doubts)
    return say(
      "holds up",
      `${earned}, and chance is an unlikely cause.${cautions ? ` Bear in mind that ${cautions}.` : ""}`,
    );
  const isOverfit = survival !== null && survival < 0.5 && !checks.interval.passed;
  return say(isOverfit ? "overfit" : "doubtful", `${earned}: ${doubts}.`);
}

export function judge(chosen: Chosen): Judged {
  const stitched = stitch(chosen);
  const { low, high } = sharpeInterval(stitched.returns, BOOTSTRAP_SEED);
  const yearly = Math.sqrt(chosen.model.market.barsPerYear);
  const fitted = stitched.inSample.sharpe ?? 0;
  const judged = {
    ...stitched,
    benchmark: benchmark({ model: chosen.model, spans: stitchedSpans(chosen.folds) }),
    interval: { low: low * yearly, high: high * yearly },
    probabilisticSharpe: probabilisticSharpe(moments(stitched.returns)),
    survival: fitted > 0 ? (stitched.metrics.sharpe ?? 0) / fitted : null,
  };
  return { ...judged, verdict: verdictOf(judged) };
}
