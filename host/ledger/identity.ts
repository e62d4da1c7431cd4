// Whether two series are one market. Returns are compared, since those survive a rescaling.
import { barLengthOf } from "#engine/market/pace";
import type { RawSeries } from "#engine/market/series";
import { countBefore, DAY } from "#engine/market/time";
import { type Dates, endOfBar } from "./spans.ts";

export interface Profile extends Dates {
  /** Its closes, and its adjusted ones if it has them. */
  tracks: Float64Array[];
}

export const toProfile = ({ time, close, adjustedClose }: RawSeries): Profile => ({
  time,
  barLength: barLengthOf(time),
  tracks: adjustedClose ? [close, adjustedClose] : [close],
});

/** Two series read at the ends of the coarser one's bars, numbered from 0 over their overlap. */
interface Overlap {
  bars: number;
  coarse(bar: number): number;
  /** NaN where it has no recent bar. */
  fine(bar: number): number;
}

/** Vendors of one market differ by less than this share of a typical move. Different markets differ by more. */
const MOST_DISAGREEMENT = 0.2;
const MOST_PROBES = 240;
const FEWEST_PROBES = 15;
const STRETCH_MOVES = 12;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

const median = (values: number[]) => Float64Array.from(values).sort()[values.length >> 1];

/** Over `horizon` bars, is the typical difference of the returns small beside the typical return? */
function agreesTypically(overlap: Overlap, horizon: number): boolean {
  const starts = overlap.bars - horizon;
  const [moves, differences]: number[][] = [[], []];
  let credit = 8;
  for (let probe = 0; probe < Math.min(starts, MOST_PROBES); probe++) {
    // Golden-ratio steps spread every first few probes over the whole overlap, so giving up early is fair.
    const bar = starts <= MOST_PROBES && horizon === 1 ? probe : Math.floor(((probe * GOLDEN) % 1) * starts);
    const move = Math.log(overlap.coarse(bar + horizon) / overlap.coarse(bar));
    const difference = Math.abs(move - Math.log(overlap.fine(bar + horizon) / overlap.fine(bar)));
    if (Number.isNaN(difference) || (move === 0 && difference === 0)) continue;
    credit += difference < 0.35 * Math.abs(move) ? 2 : -1;
    if (credit < 0) return false;
    moves.push(move);
    differences.push(difference);
  }
  const independent = Math.min(moves.length, (2 * starts) / horizon);
  if (independent < FEWEST_PROBES) return false;
  // A drift that both share is no sign of kinship, and a few returns must agree more closely than many.
  const drift = median(moves);
  const spread = median(moves.map((move) => Math.abs(move - drift)));
  return median(differences) < MOST_DISAGREEMENT * Math.min(1, (independent / 100) ** 0.25) * spread;
}

/** Do a dozen moves in a row agree all but exactly? This finds a copy whose other bars are missing or overwritten. */
function agreesExactly(overlap: Overlap, start: number): boolean {
  let [moves, moved, apart] = [0, 0, 0];
  for (let bar = start; bar + 1 < overlap.bars && moves < STRETCH_MOVES && bar < start + 500; bar++) {
    const move = overlap.coarse(bar + 1) / overlap.coarse(bar) - 1;
    const difference = Math.abs(overlap.fine(bar + 1) / overlap.fine(bar) - 1 - move);
    if (Number.isNaN(difference) || (move === 0 && difference === 0)) continue;
    if (difference > 0.05 * Math.abs(move) + 5e-4) break;
    moves++;
    moved += Math.abs(move);
    apart += difference;
  }
  if (moves === STRETCH_MOVES) return apart < 5e-3 * moved;
  if (moves >= 5) return apart < 1e-4 * moved;
  // So few moves could agree by chance, unless the prices themselves do, and there are no others.
  const whole = start === 0 && moves === overlap.bars - 1 && moves > 0;
  return whole && apart < 1e-9 * moved && overlap.coarse(0) === overlap.fine(0);
}

type Cutoff = (bar: number) => number;

/** When a bar's close was struck: as stamped first, then as other vendors might mean the stamp. */
function cutoffsOf(dates: Dates): Cutoff[] {
  const { time, barLength } = dates;
  const stampedAtEnd: Cutoff = (bar) => time[bar] + DAY;
  const oneLater: Cutoff = (bar) => time[bar] + 2 * barLength;
  const untilNext: Cutoff = (bar) => time[bar + 1] ?? endOfBar(dates, bar);
  return barLength > DAY
    ? [untilNext, stampedAtEnd, (bar) => time[bar]]
    : [(bar) => time[bar] + barLength, (bar) => time[bar], oneLater];
}

function overlapOf(coarse: Profile, fine: Profile, cutoff: Cutoff, [own, other]: Float64Array[]): Overlap {
  const { time } = fine;
  let from = Math.max(0, countBefore(coarse.time, time[0]) - 2);
  let to = Math.min(coarse.time.length, countBefore(coarse.time, time[time.length - 1]) + 2);
  while (from < to && cutoff(from) <= time[0]) from++;
  while (from < to && cutoff(to - 1) - coarse.barLength > time[time.length - 1]) to--;
  const staleAfter = Math.max(coarse.barLength * 1.5, 5 * DAY);
  let offset = 0;
  return {
    bars: to - from,
    coarse: (bar) => own[from + bar],
    fine(bar) {
      const limit = cutoff(from + bar);
      // On one calendar the last offset still holds, which saves the search.
      if (!(time[bar + offset] < limit && time[bar + offset + 1] >= limit))
        offset = countBefore(time, limit) - 1 - bar;
      return limit - time[bar + offset] <= staleAfter ? other[bar + offset] : NaN;
    },
  };
}

export function sameMarket(a: Profile, b: Profile): boolean {
  const [coarse, fine] = a.barLength >= b.barLength ? [a, b] : [b, a];
  // Dividends touch few daily returns, so only slower bars need their adjusted closes tried as well.
  const tracks = ({ tracks: all }: Profile) => (coarse.barLength > DAY ? all : all.slice(0, 1));
  const pairs = tracks(coarse).flatMap((own) => tracks(fine).map((other) => [own, other]));
  return cutoffsOf(coarse).some((cutoff, shift) =>
    pairs.some((pair) => {
      const overlap = overlapOf(coarse, fine, cutoff, pair);
      const { bars } = overlap;
      if (bars < 2) return false;
      const starts = shift === 0 ? [0, bars >> 2, bars >> 1, Math.max(0, bars - 2 * STRETCH_MOVES)] : [0];
      if (starts.some((start) => agreesExactly(overlap, start)) || agreesTypically(overlap, 1)) return true;
      // Vendors end the day at different hours, and stamp it in different zones. Over weeks that washes out.
      const horizon = Math.floor(Math.min(bars / 10, 40 * Math.max(1, DAY / coarse.barLength)));
      return shift === 0 && horizon >= 10 && agreesTypically(overlap, horizon);
    }),
  );
}
