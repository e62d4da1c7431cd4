import { z } from "zod";
import { calendarOf } from "#engine/market/frame";
import { Problem } from "#engine/problem";
import { inBatches, type Job, overCandidates, phaseOf, workOfCandidate } from "#engine/search/batches";
import { refuseIfTooLarge, type Search } from "#engine/search/search";
import { type BlockSums, overfittingProbability, splitCount } from "#engine/statistics/overfitting";
import { superiorityPValue } from "#engine/statistics/superiority";
import type { Block } from "#engine/view/blocks";
import { format, plural } from "#engine/view/format";
import { defineNode } from "../define.ts";
import { searchPort } from "../validation/walk.ts";
import { figure, histogram } from "../views/pieces.ts";
import { seedSetting } from "./settings.ts";

const BLOCKS = 16;
const WORK_A_SPLIT = 6;
const WORK_A_DRAW = 300;

async function blockSums(search: Search, job: Job): Promise<BlockSums> {
  const { count } = search.candidates;
  const bars = calendarOf(search.model.market).length - search.warm;
  if (bars < 2 * BLOCKS)
    throw new Problem(
      "too-few-bars",
      `It needs ${2 * BLOCKS} warm bars and has ${bars}. Use more history, or move the anchor later.`,
    );
  const edge = (block: number) => search.warm + Math.floor((block * bars) / BLOCKS);
  const blocks = Array.from({ length: BLOCKS }, (_, block) => ({ from: edge(block), to: edge(block + 1) }));
  const [sums, squares] = await Promise.all(
    (["sum", "squares"] as const).map(async (measure) => {
      const table = new Float64Array(new SharedArrayBuffer(8 * count * BLOCKS));
      const windows = await search.scores(
        blocks.map((span) => ({ spans: [span], measure, minTrades: 0 })),
        job,
      );
      windows.forEach((values, block) => {
        for (let candidate = 0; candidate < count; candidate++)
          table[candidate * BLOCKS + block] = values[candidate];
      });
      return table;
    }),
  );
  return {
    sums,
    squares,
    blockBars: blocks.map(({ from, to }) => to - from),
    candidates: count,
    score: "sharpe",
  };
}

export const overfitting = defineNode({
  type: "overfitting",
  version: 1,
  title: "Overfitting",
  summary: "How likely the search's winner is to be a fluke, and whether any candidate beats buy-and-hold.",
  group: "Stress tests",
  inputs: { search: { ...searchPort, accepts: ["search", "walk-forward"] } },
  settings: z.strictObject({
    draws: z
      .int()
      .min(100)
      .max(10_000)
      .default(500)
      .meta({ title: "Draws", description: "Resamplings for Hansen's test." }),
    seed: seedSetting,
  }),
  async run(context) {
    const { settings, services } = context;
    const { compute } = services;
    const { search } = context.inputs.search[0].value;
    const { model, candidates, warm } = search;
    const { count } = candidates;
    if (count < 2)
      throw new Problem(
        "no-candidates",
        "It ranks candidates against each other, so it needs at least two. Give the Optimizer a range.",
      );
    const splits = splitCount(BLOCKS);
    const workEach = 6 * workOfCandidate(model) + WORK_A_DRAW * settings.draws;
    const description = `Testing ${plural(count, "candidate")} for overfitting`;
    refuseIfTooLarge(count * (workEach + splits * WORK_A_SPLIT), description);
    context.admit(count * (workEach + splits * WORK_A_SPLIT), description);

    const sums = await blockSums(search, phaseOf(context, 0, 0.1));
    const parts = await inBatches(
      compute,
      { count: splits, workEach: WORK_A_SPLIT * count },
      phaseOf(context, 0.1, 0.3),
      (from, to, options) => compute.run("splitRanks", { sums, from, to }, options),
    );
    const states = await overCandidates(
      compute,
      { model, candidates, workEach },
      phaseOf(context, 0.3, 1),
      (some, options) => compute.run("superiority", { model, candidates: some, warm, ...settings }, options),
    );

    const joined = (part: keyof (typeof parts)[number]) =>
      Float64Array.from(parts.flatMap((one) => [...one[part]]));
    const [ranks, tests] = [joined("ranks"), joined("testScores")];
    const probability = overfittingProbability(ranks);
    const pValue = superiorityPValue(states);
    const lossShare = tests.filter((score) => score <= 0).length / tests.length;
    const blocks = (): Block[] => [
      {
        kind: "figures",
        title: `Over the whole search of ${plural(count, "candidate")}`,
        note: `In ${format(probability, "share")} of splits, the winner of one half did no better than the median on the other. ${pValue < 0.05 ? "The best candidate beats buy-and-hold by more than searching explains." : "No candidate beats buy-and-hold by more than searching explains."}`,
        figures: [
          figure(
            "Overfitting probability",
            probability,
            "share",
            "Near 0, picking the winner helps. At 50% it is no better than picking at random.",
          ),
          figure(
            "Winner then lost money",
            lossShare,
            "share",
            "The share of splits whose winner made nothing on the other half.",
          ),
          figure(
            "Hansen's p-value",
            Number(pValue.toFixed(3)),
            "number",
            "The chance of so good a best candidate if none truly out-earned buy-and-hold. Under 0.05 is evidence.",
          ),
        ],
      },
      histogram(
        {
          title: "Where the winner ranked on the other half",
          note: `The bars are cut into ${BLOCKS} blocks, and every choice of half of them picks a winner by Sharpe ratio.`,
          rules: [{ axis: "x", value: 0.5, label: "Median" }],
        },
        "Share of candidates beaten",
        "share",
        ranks,
        "out-of-sample",
      ),
    ];
    const presentation = {
      result: { probability, lossShare, splits, superiority: { pValue, draws: settings.draws } },
      headline: {
        figure: {
          ...figure("Chance of overfitting", probability, "share"),
          tone: probability >= 0.5 ? ("bad" as const) : undefined,
        },
      },
      findings: [],
      sections: [{ id: "summary", title: "Overfitting", view: () => ({ blocks: blocks() }) }],
    };
    return { present: () => presentation };
  },
});
