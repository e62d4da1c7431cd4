import { gridSize } from "#engine/search/candidates";
import type { Space } from "#engine/search/space";
import { countDistinct } from "#engine/search/trials";
import type { Compute } from "#engine/tasks";
import { digestOf, sha256 } from "../digest.ts";
import { remember } from "../memo.ts";
import type { Tried } from "./entries.ts";
import type { Ledger } from "./ledger.ts";

/** All that was tried with one model on one universe. */
interface Group {
  lineages: number[];
  searches: Map<string, { space: Space; setUps: Set<string> }>;
  /** Its distinct sets of parameters, once counted. */
  distinct?: number;
}

const spacesOf = (group: Group) => [...group.searches.values()].map(({ space }) => space);

const sizeOf = (space: Space) => Math.min(space.budget ?? Infinity, gridSize(space));

/** Counts trials from the descriptions of searches. No candidate is ever stored. */
export class Trials {
  private readonly ledger: Ledger;
  private readonly compute: Compute;
  private readonly groups = new Map<string, Group>();
  private taken = 0;

  constructor(ledger: Ledger, compute: Compute) {
    this.ledger = ledger;
    this.compute = compute;
  }

  private lineagesOf(series: number[]): number[] {
    return [...new Set(series.map((id) => this.ledger.markets.of(id).id))].sort((a, b) => a - b);
  }

  private groupOf({ series, model }: Omit<Tried, "kind">): Group {
    const lineages = this.lineagesOf(series);
    return remember(this.groups, digestOf([lineages, model]), () => ({ lineages, searches: new Map() }));
  }

  private catchUp(): void {
    const { entries } = this.ledger;
    const bridges = entries
      .slice(this.taken)
      .some((entry) => entry.kind === "series" && entry.series.some(({ same }) => same.length > 1));
    // Two markets have turned out to be one, so their groups must be formed again.
    if (bridges) this.groups.clear();
    for (const entry of entries.slice(bridges ? 0 : this.taken)) {
      if (entry.kind !== "tried") continue;
      const group = this.groupOf(entry);
      const search = remember(group.searches, digestOf(entry.space), () => {
        group.distinct = undefined;
        return { space: entry.space, setUps: new Set<string>() };
      });
      for (const setUp of entry.setUps) search.setUps.add(setUp);
    }
    this.taken = entries.length;
  }

  /** Writes nothing if the ledger holds it already. */
  record(trial: Omit<Tried, "kind">): void {
    const tried = { ...trial, model: sha256(trial.model) };
    this.catchUp();
    const held = this.groupOf(tried).searches.get(digestOf(tried.space));
    if (held && tried.setUps.every((setUp) => held.setUps.has(setUp))) return;
    this.ledger.write((append) => append({ kind: "tried", ...tried }));
  }

  private touching(series: number[]): Group[] {
    this.catchUp();
    const lineages = new Set(this.lineagesOf(series));
    return [...this.groups.values()].filter((group) => group.lineages.some((id) => lineages.has(id)));
  }

  /** Counts large searches on a worker, so that `count` answers at once. */
  async prepare(series: number[]): Promise<void> {
    for (const group of this.touching(series)) {
      if (group.distinct !== undefined) continue;
      const spaces = spacesOf(group);
      const work = spaces.reduce((sum, space) => sum + sizeOf(space) * 50, 0);
      const distinct = await this.compute.run("countDistinct", spaces, { work });
      if (group.searches.size === spaces.length) group.distinct = distinct;
    }
  }

  /** The trials on any of these series' markets. */
  count(series: number[]): number {
    let count = 0;
    for (const group of this.touching(series)) {
      count += group.distinct ??= countDistinct(spacesOf(group));
      for (const { setUps } of group.searches.values()) count += Math.max(0, setUps.size - 1);
    }
    return count;
  }
}
