// What a commitment covers, and what has changed since one was made.
import type { Circuit, CircuitNode } from "#engine/graph/circuit";
import type { Sizes } from "#engine/plan/model";
import { readingSettings } from "#engine/market/reading";
import { parseTime } from "#engine/market/time";
import { format, formatParams, formatTime, plural } from "#engine/view/format";
import type { Draft } from "#nodes/holdout";
import { canonicalJson, digestOf } from "../digest.ts";
import type { Shaping } from "../vault/dataset.ts";

const inputsOf = ({ edges }: Circuit, id: string) =>
  edges.filter(({ to }) => to === id).sort((a, b) => Number(a.port! > b.port!) - Number(a.port! < b.port!));

/** A node after all that feeds it, in an order that the wires alone decide. Edges must name their ports. */
export function feedOrder(circuit: Circuit, last: string): CircuitNode[] {
  const [met, order] = [new Set<string>(), [] as CircuitNode[]];
  const visit = (id: string) => {
    if (met.has(id)) return;
    met.add(id);
    for (const { from } of inputsOf(circuit, id)) visit(from);
    order.push(...circuit.nodes.filter((node) => node.id === id));
  };
  visit(last);
  return order;
}

export const shapingOf = ({ adjust, barsPerYear }: Record<string, unknown>) =>
  ({ adjust, barsPerYear }) as Shaping;

/** Where prices came from and how they were read. Their fingerprint covers all that. */
const PROVENANCE = new Set(["file", "sample", "market", "symbols", ...Object.keys(readingSettings.shape)]);

const essence = ({ type, settings }: CircuitNode): Record<string, unknown> =>
  type === "data"
    ? Object.fromEntries(Object.entries(settings).filter(([name]) => !PROVENANCE.has(name)))
    : settings;

function structureOf({ circuit, node }: Draft) {
  const order = feedOrder(circuit, node);
  const places = new Map(order.map(({ id }, place) => [id, place]));
  return order.map((one) => {
    const wires = inputsOf(circuit, one.id);
    // Settings tell apart the nodes on one port by their ids, so only there does an id count.
    const shared = (port?: string) => wires.filter((wire) => wire.port === port).length > 1;
    return [
      one.type,
      essence(one),
      wires.map(({ from, port }) => [port, places.get(from), shared(port) && from]),
    ];
  });
}

/** Measured, so rounded: the last digits may differ from one machine to another. */
const roundSizes = (sizes: Sizes | null): unknown =>
  sizes && [
    sizes.symbols.map(([, multiplier]) => multiplier.toPrecision(9)),
    sizes.leverage.toPrecision(9),
    sizes.parts.map(roundSizes),
  ];

/** The same on any copy of the market. */
export const rulesOf = (draft: Draft): string =>
  digestOf([structureOf(draft), draft.anchor, draft.params, draft.hypothesis, draft.criteria]);

/** All that must stay as it is for a commitment to match. */
export const designOf = (draft: Draft): string =>
  digestOf([
    rulesOf(draft),
    roundSizes(draft.sizes),
    draft.data.map(({ visibleFingerprint, sealedBars, last }) => [visibleFingerprint, sealedBars, last]),
  ]);

export const commitmentHash = (draft: Draft): string => digestOf([designOf(draft), draft.trials]);

const differ = (a: unknown, b: unknown) => canonicalJson(a) !== canonicalJson(b);
const dateOf = (time: string) => formatTime(parseTime(time));

function* settingChanges(was: Circuit, now: Circuit): Generator<string> {
  const shown = (value: unknown) => (value === undefined ? "not set" : JSON.stringify(value));
  for (const { id } of was.nodes)
    if (!now.nodes.some((node) => node.id === id)) yield `"${id}" no longer feeds it.`;
  for (const node of now.nodes) {
    const earlier = was.nodes.find(({ id, type }) => id === node.id && type === node.type);
    if (!earlier) {
      yield `"${node.id}" now feeds it.`;
      continue;
    }
    const [before, after] = [essence(earlier), essence(node)];
    for (const name of Object.keys({ ...before, ...after })) {
      if (!differ(before[name], after[name])) continue;
      yield `"${name}" of "${node.id}" was ${shown(before[name])}, and is now ${shown(after[name])}.`;
    }
  }
  if (differ(was.edges, now.edges)) yield "The wiring has changed.";
}

function* dataChanges(was: Draft, now: Draft): Generator<string> {
  for (const { node, visibleFingerprint, sealedBars, last } of now.data) {
    const earlier = was.data.find((data) => data.node === node);
    if (!earlier) continue;
    if (earlier.visibleFingerprint !== visibleFingerprint)
      yield `The visible prices of "${node}" have changed.`;
    if (earlier.sealedBars === sealedBars && earlier.last === last) continue;
    yield `The holdout of "${node}" had ${plural(earlier.sealedBars, "bar")} up to ${dateOf(earlier.last)}, and now has ${format(sealedBars, "count")} up to ${dateOf(last)}.`;
  }
}

/** Why a commitment no longer matches, in sentences. */
export function changesSince(was: Draft, now: Draft): string[] {
  const changes = [...settingChanges(was.circuit, now.circuit)];
  if (was.anchor === now.anchor) changes.push(...dataChanges(was, now));
  else changes.push(`The anchor was ${dateOf(was.anchor)}, and is now ${dateOf(now.anchor)}.`);
  if (differ(was.params, now.params)) {
    changes.push(
      `The frozen parameters were ${formatParams(was.params)}, and are now ${formatParams(now.params)}.`,
    );
  }
  if (differ(roundSizes(was.sizes), roundSizes(now.sizes))) changes.push("The frozen sizes have changed.");
  return changes.length > 0 ? changes : ["The sealed prices are not the ones that were committed."];
}
