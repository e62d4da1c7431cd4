import type { Objective } from "#engine/book/objectives";
import { paramsAt, searchedNames } from "#engine/search/candidates";
import { plateauOf } from "#engine/search/pick";
import type { Search } from "#engine/search/search";
import type { Column, HeatMapBlock, SectionView, TableBlock } from "#engine/view/blocks";
import { choose, text } from "./pieces.ts";

const MOST_CELLS_A_SIDE = 250;

const OBJECTIVE_COLUMNS: Record<Objective, Column> = {
  sharpe: { label: "Sharpe", unit: "ratio" },
  sortino: { label: "Sortino", unit: "ratio" },
  totalReturn: { label: "Return", unit: "change" },
  returnOverMaxDrawdown: { label: "Return ÷ deepest drawdown", unit: "ratio" },
  returnOverAverageDrawdown: { label: "Return ÷ average drawdown", unit: "ratio" },
  profitFactor: { label: "Profit factor by bars", unit: "ratio" },
};

/** The scores over two parameters. A cell that several candidates share shows their best. */
export function heatMapView(
  { candidates, rule }: Search,
  scores: Float64Array,
  winner: number,
  chosen: Record<string, string>,
): SectionView {
  const { space, steps, count } = candidates;
  const names = searchedNames(space);
  if (names.length === 0)
    return {
      blocks: [text("Give the Optimizer a range for a parameter to see how the score varies with it.")],
    };
  const down = choose(chosen, "down", "Down", names);
  const others = names.filter((_, index) => index !== down.index);
  const across = choose(chosen, "across", "Across", others);
  const [x, y] = (others.length > 0 ? [others[across.index], names[down.index]] : [names[0], undefined]).map(
    (name) => {
      const axis = space.axes.findIndex((one) => one.name === name);
      const values = space.axes[axis]?.values ?? [""];
      const stride = Math.ceil(values.length / MOST_CELLS_A_SIDE);
      return {
        label: name ?? "",
        values: values.filter((_, step) => step % stride === 0),
        of: (candidate: number) =>
          axis < 0 ? 0 : Math.floor(steps[candidate * space.axes.length + axis] / stride),
      };
    },
  );
  const cellOf = (candidate: number) => y.of(candidate) * x.values.length + x.of(candidate);
  const values = new Float64Array(x.values.length * y.values.length).fill(NaN);
  for (let candidate = 0; candidate < count; candidate++) {
    const cell = cellOf(candidate);
    if (Number.isNaN(values[cell]) || scores[candidate] > values[cell]) values[cell] = scores[candidate];
  }
  const map: HeatMapBlock = {
    kind: "heat-map",
    title: "Every candidate, in-sample",
    note: `The outline is the plateau, within ${rule.objective === "sharpe" ? "0.1" : "10%"} of the best. A lone peak is more likely luck than a broad one.${count > values.length ? " Each cell shows the best of the candidates that share it." : ""}`,
    measure: OBJECTIVE_COLUMNS[rule.objective],
    x: { label: x.label, values: x.values },
    y: { label: y.label, values: y.values },
    values,
    outlined: [...new Set(plateauOf(scores, rule.objective).map(cellOf))],
    marked: winner < 0 ? undefined : cellOf(winner),
  };
  return { blocks: [map], choices: names.length > 2 ? [...down.choices, ...across.choices] : [] };
}

const LEADERS = 100;

export function leadersTable({ candidates, rule }: Search, scores: Float64Array): TableBlock {
  const names = searchedNames(candidates.space);
  const least =
    scores
      .filter((score) => !Number.isNaN(score))
      .sort()
      .at(-LEADERS) ?? -Infinity;
  const leaders: number[] = [];
  scores.forEach((score, candidate) => score >= least && leaders.push(candidate));
  return {
    kind: "table",
    id: "candidates",
    title: "The best candidates, in-sample",
    columns: [
      ...names.map((label) => ({ label, unit: "number" as const })),
      { ...OBJECTIVE_COLUMNS[rule.objective], tone: "in-sample" },
    ],
    rows: leaders
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, LEADERS)
      .map((candidate) => ({
        cells: [...names.map((name) => paramsAt(candidates, candidate)[name]), scores[candidate]],
      })),
  };
}
