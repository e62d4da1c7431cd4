import { z } from "zod";
import { symbolsOf } from "#engine/market/derive";
import { placesAmong } from "#engine/market/frame";
import { unionOfTimes } from "#engine/market/union";
import { identityOf } from "#engine/plan/identity";
import type { Block, Line } from "#engine/view/blocks";
import { plural } from "#engine/view/format";
import { defineNode, type Typed } from "../define.ts";
import { warning, when } from "../findings.ts";
import { setUpOf, validationsOf } from "../trials.ts";
import { equityOf } from "../views/curves.ts";
import { tradedOf } from "../views/folds.ts";
import { figure, METRIC_COLUMNS, metricCells } from "../views/pieces.ts";
import { timesOf } from "../views/record.ts";
import { walkPort } from "./walk.ts";

function compareBlocks(walks: Typed<"walk-forward">[]): Block[] {
  const times = walks.map(({ value }) => timesOf(tradedOf(value)));
  const time = unionOfTimes(times);
  const lines = walks.map(({ from, value }, walk): Line => {
    const places = placesAmong(time, times[walk]);
    const place = (bar: number) => places?.[bar] ?? bar;
    const values = new Float64Array(time.length).fill(NaN);
    equityOf(value.judged.returns).forEach((equity, bar, all) =>
      values.fill(equity, place(bar), bar + 1 < all.length ? place(bar + 1) : place(bar) + 1),
    );
    return { label: from, values };
  });
  const rows = walks.map(({ from, value: { search, judged } }, walk) => {
    const symbols = symbolsOf(search.model.market);
    const market = symbols.length === 1 ? symbols[0] : plural(symbols.length, "symbol");
    return {
      cells: [
        from,
        market,
        times[walk][0],
        judged.verdict.outcome,
        ...metricCells(judged.metrics),
        judged.efficiency,
      ],
    };
  });
  return [
    {
      kind: "table",
      id: "comparison",
      title: "Walk-forwards, out-of-sample",
      columns: [
        { label: "Node", unit: "text" },
        { label: "Market", unit: "text" },
        { label: "From", unit: "time" },
        { label: "Verdict", unit: "text" },
        ...METRIC_COLUMNS,
        { label: "Efficiency", unit: "share" },
      ],
      rows,
    },
    {
      kind: "time-chart",
      title: "Growth of 1",
      unit: "multiple",
      log: walks.every(({ value }) => !value.judged.metrics.ruined),
      time,
      lines,
    },
  ];
}

export const compare = defineNode({
  type: "compare",
  version: 1,
  title: "Compare",
  summary: "Several walk-forwards side by side, such as one factor on several universes.",
  group: "Validation",
  inputs: { walks: { ...walkPort, many: true } },
  settings: z.strictObject({}),
  async run({ inputs: { walks }, services }) {
    const holding = walks.filter(({ value }) => value.judged.verdict.outcome === "holds up").length;
    const field = walks.map(({ value: { search, settings } }) =>
      JSON.stringify([identityOf(search.model), symbolsOf(search.model.market), setUpOf(settings)]),
    );
    const setUp = { compared: services.digest(field.sort().join()) };
    const presentation = {
      result: {
        walks: walks.map(({ from, value: { judged } }) => ({
          node: from,
          verdict: judged.verdict.outcome,
          stitched: judged.metrics,
          efficiency: judged.efficiency,
        })),
      },
      headline: { figure: figure("Hold up", `${holding} of ${walks.length}`, "text") },
      findings: when(walks.length > 1, () =>
        warning(
          "choice-is-a-trial",
          "Choosing a universe or a model by these results is one more trial, and the ledger has counted it. The best of them is no longer out-of-sample.",
        ),
      ),
      sections: [{ id: "summary", title: "Comparison", view: () => ({ blocks: compareBlocks(walks) }) }],
    };
    return {
      trials: walks.length > 1 ? walks.map(({ value }) => validationsOf(value.search, [setUp])) : [],
      present: () => presentation,
    };
  },
});
