import { z } from "zod";
import { sizeOf, symbolsOf } from "#engine/market/derive";
import { parseLength } from "#engine/market/length";
import { readingSettings } from "#engine/market/reading";
import type { Market, Series } from "#engine/market/series";
import { DAY, isoTime } from "#engine/market/time";
import type { Outside } from "#engine/plan/model";
import { Problem } from "#engine/problem";
import type { Section } from "#engine/view/blocks";
import { defineNode } from "./define.ts";
import { candlesOf, sparklineOf } from "./views/curves.ts";
import { choose, figure } from "./views/pieces.ts";

const corrections = Object.fromEntries(
  Object.entries(readingSettings.shape).map(([name, schema]) => [
    name,
    schema.meta({ ...schema.meta(), widget: "reading", group: "Reading" }),
  ]),
) as typeof readingSettings.shape;

export const dataSettings = z.strictObject({
  file: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .meta({
      title: "File",
      description: "A price file, a folder or a list of them, relative to the circuit.",
      widget: "source",
    }),
  sample: z
    .string()
    .optional()
    .meta({ title: "Sample", description: "A built-in market.", widget: "source" }),
  market: z
    .string()
    .optional()
    .meta({ title: "Market", description: "A market of the workspace's library.", widget: "source" }),
  symbols: z
    .array(z.string())
    .min(1)
    .optional()
    .meta({ title: "Symbols", description: "The symbols to keep. All if left out.", widget: "symbols" }),
  adjust: z.boolean().default(true).meta({
    title: "Adjust prices",
    description: "Scale prices by the adjusted close where the file has one, so that a split is not a crash.",
  }),
  barsPerYear: z.number().positive().optional().meta({
    title: "Bars a year",
    description: "Scales every yearly figure. Worked out from the calendar if left out.",
    group: "Calendar",
  }),
  delay: z.string().optional().meta({
    title: "Publication delay",
    description:
      "How long after a bar ends its values are known. It applies where this node is wired in as outside data.",
    placeholder: "2 days",
    group: "Calendar",
  }),
  ...corrections,
});

export function marketOutput(market: Market, { delay }: z.output<typeof dataSettings>): Outside {
  if (delay === undefined) return { market, delay: 0 };
  const { months, milliseconds, bars } = parseLength(delay, "delay");
  if (bars > 0) throw new Problem("bad-setting", 'Give "delay" as a time, such as "2 days", not in bars.');
  // The longest month, so that a delay is never too short.
  return { market, delay: months * 31 * DAY + milliseconds };
}

const summaryOf = ({ name, time, close }: Series) => ({
  name,
  bars: time.length,
  first: time[0],
  last: time[time.length - 1],
  firstClose: close[0],
  lastClose: close[close.length - 1],
});

function pricesSection(market: Market, sealedBars: number): Section {
  return {
    id: "prices",
    title: "Prices",
    view(chosen) {
      const { index, choices } = choose(chosen, "symbol", "Symbol", symbolsOf(market));
      const series = market.series[index];
      const counts = [
        figure("Symbols", market.series.length, "count"),
        figure("Visible bars", sizeOf(market), "count"),
        figure(
          "Sealed bars",
          sealedBars,
          "count",
          "Bars at or after the anchor. Nothing else is known of them until a reveal.",
        ),
        figure("Bars a year", market.barsPerYear, "count", "Scales every yearly figure."),
      ];
      return {
        choices,
        blocks: [
          { kind: "figures", title: "Market", figures: counts },
          { kind: "time-chart", title: series.name, unit: "number", log: true, ...candlesOf(series) },
          {
            kind: "table",
            id: "symbols",
            title: "Symbols",
            columns: [
              { label: "Symbol", unit: "text" },
              { label: "Bars", unit: "count" },
              { label: "First", unit: "time" },
              { label: "Last", unit: "time" },
              { label: "First close", unit: "number" },
              { label: "Last close", unit: "number" },
            ],
            rows: market.series.map((one) => ({ cells: Object.values(summaryOf(one)) })),
          },
        ],
      };
    },
  };
}

export const data = defineNode({
  type: "data",
  version: 1,
  title: "Data",
  summary: "Prices from a file, the library or a sample, up to the anchor.",
  group: "Data",
  inputs: {},
  output: "market",
  settings: dataSettings,
  salt(id, services) {
    const { market, sealedBars, findings } = services.deliver(id);
    return [market.key, sealedBars, findings];
  },
  async run({ id, settings, services }) {
    const { market, sealedBars, findings } = services.deliver(id);
    const [first] = market.series;
    const symbols = market.series
      .map(summaryOf)
      .map((one) => ({ ...one, first: isoTime(one.first), last: isoTime(one.last) }));
    const headline =
      symbols.length === 1
        ? {
            figure: figure(`${first.name} bars`, first.time.length, "count"),
            sparkline: sparklineOf(first.close),
          }
        : { figure: figure("Symbols", symbols.length, "count") };
    return {
      output: marketOutput(market, settings),
      bytes: 48 * sizeOf(market),
      present: () => ({
        result: { symbols, sealedBars, barsPerYear: market.barsPerYear },
        headline,
        findings,
        sections: [pricesSection(market, sealedBars)],
      }),
    };
  },
});
