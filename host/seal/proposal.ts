import type { Circuit } from "#engine/graph/circuit";
import { parseSettings } from "#engine/graph/parse";
import { connectAll } from "#engine/graph/wiring";
import { isoTime } from "#engine/market/time";
import type { Frozen } from "#nodes/contract";
import type { Draft } from "#nodes/holdout";
import { nodeTypes } from "#nodes/registry";
import type { Stage } from "../run/stage.ts";
import type { DatedSymbol } from "../vault/dataset.ts";
import { feedOrder } from "./design.ts";

/** A Forward-Test node's config, put to the seal. */
export interface Proposal {
  draft: Draft;
  scope: string;
  anchor: number;
  /** For each of the draft's `data`. */
  symbols: DatedSymbol[][];
  barsPerYear: number;
  /** The series that it trades. */
  traded: number[];
}

export const typesByName = new Map(nodeTypes.map((type) => [type.type, type]));

/** What feeds a node, with every default and port written out, so that it means the same to any later version. */
function cutDown(circuit: Circuit, node: string, anchor: string): Circuit {
  const known = circuit.nodes.filter(({ type }) => typesByName.has(type));
  const { wires } = connectAll(
    circuit.edges,
    new Map(known.map(({ id, type }) => [id, typesByName.get(type)!])),
  );
  const nodes = feedOrder({ ...circuit, edges: wires }, node).map(({ id, type, settings }) => ({
    id,
    type,
    settings: JSON.parse(JSON.stringify(parseSettings(typesByName.get(type)!.settings, settings))),
  }));
  const edges = wires.filter(({ to }) => nodes.some(({ id }) => id === to));
  return { format: circuit.format, name: circuit.name, anchor, nodes, edges };
}

export function propose(stage: Stage, node: string, frozen: Frozen, trials: number): Proposal {
  const { model, params, sizes, evidence, hypothesis, criteria, raisedFoldCap } = frozen;
  const anchor = isoTime(stage.anchor);
  const circuit = cutDown(stage.circuit, node, anchor);
  const holdings = circuit.nodes.flatMap(({ id }) => stage.holdings.get(id) ?? []);
  const data = holdings.map((holding) => ({
    node: holding.node,
    symbols: holding.visible.map(({ name }) => name),
    visibleFingerprint: holding.fingerprint,
    sealedBars: holding.delivery.sealedBars,
    last: isoTime(holding.last),
  }));
  return {
    draft: {
      anchor,
      evidence,
      params,
      sizes,
      hypothesis,
      criteria,
      trials,
      raisedFoldCap,
      node,
      circuit,
      data,
    },
    scope: stage.scope,
    anchor: stage.anchor,
    symbols: holdings.map(({ visible }) => visible),
    barsPerYear: model.market.barsPerYear,
    traded: stage.seriesOf(model.market),
  };
}
