// Sets the stage for a run: finds the prices, settles the anchor, records the view, and only then cuts the markets.
import type { Circuit, CircuitNode } from "#engine/graph/circuit";
import { parseSettings } from "#engine/graph/parse";
import type { Market } from "#engine/market/series";
import { countBefore } from "#engine/market/time";
import { Problem } from "#engine/problem";
import { didYouMean } from "#engine/suggest";
import { formatTime } from "#engine/view/format";
import type { Delivery } from "#nodes/contract";
import { dataSettings } from "#nodes/data";
import type { Spend } from "../api/types.ts";
import { defaultAnchor, parseAnchor, recordView } from "../seal/anchor.ts";
import { shapingOf } from "../seal/design.ts";
import { type DatedSymbol, visibleFindings } from "../vault/dataset.ts";
import { findDataset } from "../vault/sources.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Job {
  circuit: Circuit;
  /** The saved circuit's id, or the file's path. */
  scope: string;
  /** What `file` settings are relative to. */
  folder?: string;
  unseal: boolean;
  signal: AbortSignal;
  onReading?: (nodeId: string, fraction: number) => void;
}

/** A Data node's market as this run sees it. */
export interface Holding {
  node: string;
  /** The symbols with a bar before the anchor. No other exists for the nodes. */
  visible: DatedSymbol[];
  /** Their names, had `symbols` left none out. */
  offered: string[];
  delivery: Delivery;
  fingerprint: string;
  /** The time of its last bar, sealed or not. */
  last: number;
}

export interface Stage {
  circuit: Circuit;
  scope: string;
  /** NaN where the circuit names none and has no prices. */
  anchor: number;
  holdings: Map<string, Holding>;
  /** The ledger's numbers of all the series found, even those with no bar to show. */
  series: number[];
  deliver: (nodeId: string) => Delivery;
  /** The ledger's numbers of the series that make up a market. */
  seriesOf(market: Market): number[];
}

/** By a delivered column of closes. Results outlive a run in the evaluator's cache, and so must this. */
const origins = new WeakMap<Float64Array, { id: number; unlisted: number[]; listed: number }>();

/** A whole universe includes the symbols yet to be listed, so that it is the same one at any anchor. */
function seriesOf({ series }: Market): number[] {
  const found = series.map(({ close }) => origins.get(close)!);
  const universes = new Map(found.map(({ unlisted, listed }) => [unlisted, listed]));
  const whole = [...universes].filter(
    ([unlisted, listed]) => found.filter((one) => one.unlisted === unlisted).length === listed,
  );
  return [...found.map(({ id }) => id), ...whole.flatMap(([unlisted]) => unlisted)];
}

async function find(workspace: Workspace, { id, settings: given }: CircuitNode, job: Job) {
  const settings = parseSettings(dataSettings, given);
  const dataset = await findDataset(workspace, settings, job.folder, (fraction) =>
    job.onReading?.(id, fraction),
  );
  const all = await workspace.vault.date(dataset.symbols);
  const wanted = new Set(settings.symbols);
  const symbols = wanted.size > 0 ? all.filter(({ name }) => wanted.has(name)) : all;
  return { node: id, settings, dataset, all, symbols };
}

type Found = Awaited<ReturnType<typeof find>>;

/** With no anchor yet, all of them. */
const namesBefore = (symbols: DatedSymbol[], anchor: number) =>
  symbols.filter(({ time }) => !(time[0] >= anchor)).map(({ name }) => name);

function visibleSymbols({ settings, all, symbols }: Found, anchor: number): DatedSymbol[] {
  const unknown = settings.symbols?.find((name) => !all.some((symbol) => symbol.name === name));
  if (unknown !== undefined) {
    throw new Problem(
      "unknown-symbol",
      `The data has no symbol "${unknown}".${didYouMean(unknown, namesBefore(all, anchor))}`,
    );
  }
  const visible = symbols.filter(({ time }) => time[0] < anchor);
  if (visible.length > 0) return visible;
  throw new Problem(
    "no-visible-bars",
    `It has no bar before the anchor, ${formatTime(anchor)}. Move the anchor later, or use prices that start earlier.`,
  );
}

async function hold(
  { vault }: Workspace,
  found: Found,
  visible: DatedSymbol[],
  anchor: number,
): Promise<Holding> {
  const { market, fingerprint, findings } = await vault.cut(visible, shapingOf(found.settings), anchor);
  const unlisted = found.symbols.filter(({ time }) => time[0] >= anchor).map(({ id }) => id);
  market.series.forEach(({ close }, index) =>
    origins.set(close, { id: visible[index].id, unlisted, listed: visible.length }),
  );
  const calendar = vault.calendar(visible);
  const sealedBars = calendar.length - countBefore(calendar, anchor);
  const delivery = { market, sealedBars, findings: [...visibleFindings(found.dataset, anchor), ...findings] };
  return {
    node: found.node,
    visible,
    offered: namesBefore(found.all, anchor),
    delivery,
    fingerprint,
    last: calendar[calendar.length - 1],
  };
}

/** These stop the whole run. Any other fault is kept, and fails only its own node. */
const isFatal = (error: unknown) => error instanceof Problem && /^(ledger|workspace)-/.test(error.code);

export async function setStage(workspace: Workspace, job: Job): Promise<Stage | { spend: Spend }> {
  const { ledger, vault } = workspace;
  const { circuit, scope } = job;
  const failures = new Map<string, unknown>();
  async function each<Item, Result>(
    items: Item[],
    idOf: (item: Item) => string,
    step: (item: Item) => Result,
  ) {
    const results: Awaited<Result>[] = [];
    for (const item of items) {
      try {
        results.push(await step(item));
      } catch (error) {
        if (isFatal(error)) throw error;
        failures.set(idOf(item), error);
      }
    }
    job.signal.throwIfAborted();
    return results;
  }

  let anchor = circuit.anchor === undefined ? NaN : parseAnchor(circuit.anchor);
  const dataNodes = circuit.nodes.filter(({ type }) => type === "data");
  const found = await each(
    dataNodes,
    ({ id }) => id,
    (node) => find(workspace, node, job),
  );
  const symbols = found.flatMap((one) => one.symbols);
  ledger.sync();
  if (Number.isNaN(anchor) && symbols.length > 0)
    anchor = defaultAnchor(ledger.markets, symbols, () => vault.calendar(symbols));

  const shown = await each(
    found,
    ({ node }) => node,
    (one) => ({ ...one, visible: visibleSymbols(one, anchor) }),
  );
  const spend = recordView(
    ledger,
    shown.flatMap((one) => one.symbols),
    anchor,
    job.unseal,
  );
  if (spend) return { spend };
  const held = await each(
    shown,
    ({ node }) => node,
    (one) => hold(workspace, one, one.visible, anchor),
  );
  const holdings = new Map(held.map((holding) => [holding.node, holding]));
  const deliver = (id: string) => {
    const holding = holdings.get(id);
    if (!holding) throw failures.get(id);
    return holding.delivery;
  };
  return { circuit, scope, anchor, holdings, series: symbols.map(({ id }) => id), deliver, seriesOf };
}
