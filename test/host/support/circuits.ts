import type { Circuit } from "#engine/graph/circuit";

type Settings = Record<string, unknown>;

/** Nodes wired one after another, each named by its type. */
export function chain(anchor: string | undefined, nodes: Record<string, Settings>): Circuit {
  const ids = Object.keys(nodes);
  return {
    format: 1,
    name: "Test",
    anchor,
    nodes: ids.map((id) => ({ id, type: id, settings: nodes[id] })),
    edges: ids.slice(1).map((to, index) => ({ from: ids[index], to })),
  };
}

export const trend = (fast = 5): Settings => ({
  long: "sma(close, fast) > sma(close, slow)",
  params: { fast, slow: 20 },
});

export const looking = (file: string, anchor?: string) => chain(anchor, { data: { file } });

export const frozen = (file: string, anchor?: string, fast = 5) =>
  chain(anchor, { data: { file }, strategy: trend(fast), "forward-test": { hypothesis: "Trends last" } });

export const searched = (file: string, anchor: string, fast = [3, 5, 8], folds = 3) =>
  chain(anchor, {
    data: { file },
    strategy: trend(),
    optimizer: { ranges: { fast, slow: [20, 30] } },
    "walk-forward": { folds },
    "forward-test": {},
  });
