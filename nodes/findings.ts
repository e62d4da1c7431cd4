// What several nodes warn of.
import type { Metrics } from "#engine/book/metrics";
import type { Params } from "#engine/formula/syntax";
import { calendarOf } from "#engine/market/frame";
import { DAY } from "#engine/market/time";
import { leavesOf, type Model } from "#engine/plan/model";
import { paramsReadBy } from "#engine/plan/reading";
import type { Finding } from "#engine/problem";
import { searchedNames } from "#engine/search/candidates";
import { tidy } from "#engine/search/space";
import type { Trading } from "#engine/validation/backtest";
import { formatTime, plural } from "#engine/view/format";
import type { Searched } from "./outputs.ts";

export const warning = (code: string, message: string, fix?: Finding["fix"]): Finding => ({
  code,
  level: "warning",
  message,
  fix,
});

export const notice = (code: string, message: string, fix?: Finding["fix"]): Finding => ({
  code,
  level: "info",
  message,
  fix,
});

export const when = (applies: boolean, finding: () => Finding): Finding[] => (applies ? [finding()] : []);

export function recordFindings(model: Model, metrics: Metrics, trading: Trading): Finding[] {
  const fix = { label: "Charge 10 bps", node: leavesOf(model)[0].id, settings: { costBps: 10 } };
  return [
    ...when(metrics.ruined, () => warning("ruin", "It loses all its equity. The record ends on that bar.")),
    ...when(model.execution.cost === 0, () =>
      warning("no-costs", "It trades for nothing, which flatters any rule that trades often.", fix),
    ),
    ...when(trading.bothTouched > 0, () =>
      notice(
        "both-touched",
        `${plural(trading.bothTouched, "bar")} touched both the stop and the target. A bar does not tell which came first, so each was taken as a stop.`,
      ),
    ),
  ];
}

/** A winner at the end of a range may only be the nearest to a better value that was never tried. */
export function edgeFindings({ search, node, ranges }: Searched, params: Params, subject: string): Finding[] {
  const read = paramsReadBy(search.model);
  return search.candidates.space.axes
    .filter(({ name }) => read.includes(name))
    .flatMap(({ name, values }) => {
      const sorted = Float64Array.from(values, Number).sort();
      const value = params[name];
      if (
        sorted.length < 3 ||
        typeof value !== "number" ||
        (value > sorted[0] && value < sorted[sorted.length - 1])
      )
        return [];
      const isLowest = value === sorted[0];
      const beyond = tidy(2 * value - sorted[isLowest ? 1 : sorted.length - 2]);
      const range = ranges[name];
      const wider = Array.isArray(range)
        ? isLowest
          ? [beyond, ...range]
          : [...range, beyond]
        : { ...range, [isLowest ? "from" : "to"]: beyond };
      // A period or a stop cannot cross zero.
      const fix =
        beyond * value > 0
          ? { label: `Also try ${beyond}`, node, settings: { ranges: { ...ranges, [name]: wider } } }
          : undefined;
      return [
        notice(
          "edge-of-range",
          `${subject} has ${name} ${value}, the ${isLowest ? "lowest" : "highest"} in its range. The best value may lie beyond it.`,
          fix,
        ),
      ];
    });
}

export function idleRangeFindings({ search, node, ranges }: Searched): Finding[] {
  const read = paramsReadBy(search.model);
  return searchedNames(search.candidates.space)
    .filter((name) => !read.includes(name))
    .map((name) => {
      const kept = Object.fromEntries(Object.entries(ranges).filter(([other]) => other !== name));
      const fix = { label: "Drop that range", node, settings: { ranges: kept } };
      return warning(
        "idle-range",
        `No formula reads ${name}, so its range only repeats candidates, and each repeat counts as a trial.`,
        fix,
      );
    });
}

/** An as-of join carries the last value on for ever, which is right for a rate and wrong for a file that is out of date. */
export function staleOutsideFindings(model: Model): Finding[] {
  const end = calendarOf(model.market).at(-1) ?? 0;
  const outside = "reading" in model ? model.reading.outside : [];
  return outside.flatMap(({ market }) => {
    const last = calendarOf(market).at(-1) ?? 0;
    return when(end - last > Math.max(14 * DAY, 3 * market.barLength), () =>
      warning(
        "stale-outside",
        `The outside data "${market.series[0].name}" ends on ${formatTime(last)}, so its last value stands for all the bars after. Import newer bars of it.`,
      ),
    );
  });
}
