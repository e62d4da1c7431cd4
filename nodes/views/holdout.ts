import { countBefore } from "#engine/market/time";
import type { EquityBands } from "#engine/statistics/bootstrap";
import type { Band, Block, FiguresBlock } from "#engine/view/blocks";
import { format, formatParams, formatTime, plural } from "#engine/view/format";
import type { Frozen, Holdout, PaperTrading } from "../contract.ts";
import type { HoldoutOutlook, Stamp } from "../holdout.ts";
import { equityCharts, heldCurve } from "./curves.ts";
import { returnTables } from "./months.ts";
import { figure, metricsBlock, text } from "./pieces.ts";

/** Where the record before the anchor suggests that equity might go over so many bars. */
export type Expectation = (bars: number) => Promise<EquityBands>;

export function sealedBlocks(
  { params, evidence }: Frozen,
  { bars, last, years, power }: HoldoutOutlook,
): Block[] {
  if (last === null)
    return [
      text(
        "No bar lies past the anchor, so there is no holdout. Move the anchor back, or import newer bars.",
        "warning",
      ),
    ];
  const block: FiguresBlock = {
    kind: "figures",
    title: `The config to test: ${formatParams(params)}`,
    note: `A true Sharpe ratio of 1 passes a 5% test on a holdout this long only ${format(power, "share")} of the time. A pass is a hint, and a failure is no proof.`,
    tone: "holdout",
    figures: [
      figure("Evidence", evidence, "text"),
      figure("Sealed bars", bars, "count"),
      figure("Years", years, "ratio"),
      figure("Last date", last, "time"),
      figure("Power", power, "share", "The chance that this holdout would confirm a true Sharpe ratio of 1."),
    ],
  };
  return [block];
}

/** The bands are known at some bars, and drawn straight between those. */
function bandOver(length: number, { bars, low, high }: EquityBands): Band {
  const spread = (known: Float64Array) =>
    Float64Array.from({ length }, (_, bar) => {
      const next = Math.min(countBefore(bars, bar), bars.length - 1);
      return next === 0
        ? known[0]
        : known[next] -
            ((known[next] - known[next - 1]) * (bars[next] - bar)) / (bars[next] - bars[next - 1]);
    });
  return { label: "Expected, 5% to 95%", low: spread(low), high: spread(high) };
}

export const standingOf = ({ holdout, look }: Stamp): string =>
  holdout === "clean" ? "clean" : `${holdout}, look ${look}`;

type Opened = Awaited<ReturnType<NonNullable<Holdout["opened"]>>>;

export async function revealedBlocks(
  stamp: Stamp,
  { record, findings }: Opened,
  expect?: Expectation,
): Promise<Block[]> {
  const band = expect && bandOver(record.time.length, await expect(record.time.length));
  const note =
    band && "The band is where nine in ten resamplings of the walk-forward's record would have gone.";
  const curves = [
    { label: `Holdout, ${standingOf(stamp)}`, returns: record.returns, tone: "holdout" as const },
    heldCurve(record.benchmark),
  ];
  const { neverSeen } = stamp;
  return [
    ...findings.map(({ message, level }) => text(message, level === "warning" ? "warning" : undefined)),
    metricsBlock(`Holdout, ${standingOf(stamp)}: ${formatParams(stamp.params)}`, stamp.metrics, "holdout"),
    ...equityCharts("Growth of 1", record.time, curves, { band, note }),
    ...(neverSeen
      ? [
          metricsBlock(
            `The part never seen, from ${formatTime(Date.parse(neverSeen.first))}`,
            neverSeen.metrics,
            "holdout",
          ),
        ]
      : []),
  ];
}

export const holdoutTables = (stamp: Stamp, { record }: Opened): Block[] =>
  returnTables(record.time, record.returns).map((table) =>
    Object.assign(table, { title: `${table.title}: holdout, ${standingOf(stamp)}` }),
  );

export function paperBlocks({ record: stamped, paper }: Opened): Block[] {
  const { position, time } = paper?.record ?? stamped;
  const title = `Position to hold after ${formatTime(time[time.length - 1])}`;
  const holdings: Block =
    position.length === 0
      ? text(`${title}: none. Stay in cash.`)
      : {
          kind: "table",
          id: "position",
          title,
          columns: [
            { label: "Symbol", unit: "text" },
            { label: "Share of the equity", unit: "change", help: "Negative is short." },
          ],
          rows: position.map(({ symbol, weight }) => ({ cells: [symbol, weight] })),
        };
  return [
    holdings,
    ...(paper
      ? newerBlocks(paper)
      : [
          text(
            "Import newer bars of this market, and the frozen config runs on over them. The stamp never changes.",
          ),
        ]),
  ];
}

function newerBlocks({ record, revisedBars }: PaperTrading): Block[] {
  const revised = `The newer file gives other prices for ${plural(revisedBars, "stamped bar")}. The stamped prices are kept.`;
  return [
    ...(revisedBars > 0 ? [text(revised, "warning")] : []),
    metricsBlock(
      `Paper trading, ${plural(record.time.length, "bar")} since the stamp`,
      record.tail ?? record.metrics,
      "holdout",
    ),
    ...equityCharts("Growth of 1", record.time, [
      { label: "Paper trading", returns: record.returns, tone: "holdout" },
      heldCurve(record.benchmark),
    ]),
  ];
}
