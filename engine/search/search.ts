import { Lru } from "../lru.ts";
import { symbolsOf } from "../market/derive.ts";
import { identityOf } from "../plan/identity.ts";
import { marketsOf, type Model } from "../plan/model.ts";
import { Problem } from "../problem.ts";
import type { Compute } from "../tasks.ts";
import { format, plural } from "../view/format.ts";
import { type Job, overCandidates, workOfCandidate } from "./batches.ts";
import type { Candidates } from "./candidates.ts";
import type { Rule } from "./pick.ts";
import { byWindow, type Window } from "./sweep.ts";

const MOST_WORK = 1e13;
const MOST_SCORES = 60e6;

/** A window's scores rest on no later bar, so they outlive a change of the folds or of the anchor. */
const scored = new Lru<Float64Array>(160e6);

export function refuseIfTooLarge(work: number, description: string): void {
  if (work <= MOST_WORK) return;
  throw new Problem(
    "too-large",
    `${description} is ${format(work / 1e12, "count")} trillion bar steps, over the limit of 10 trillion. Search fewer candidates, or use fewer bars.`,
  );
}

interface Pass {
  windows: Map<string, Window>;
  listeners: Job[];
  scores: Promise<Map<string, Float64Array>>;
}

/** What an Optimizer declares: a model, its candidates and how a winner is picked. It holds no result. */
export class Search {
  readonly model: Model;
  readonly candidates: Candidates;
  readonly rule: Rule;
  /** The first bar at which every candidate is warm. */
  readonly warm: number;
  readonly #compute: Compute;
  readonly #key: string;
  readonly #gathering = new Map<AbortSignal, Pass>();

  constructor(
    declared: Pick<Search, "model" | "candidates" | "rule" | "warm">,
    compute: Compute,
    digest: (text: string) => string,
  ) {
    this.model = declared.model;
    this.candidates = declared.candidates;
    this.rule = declared.rule;
    this.warm = declared.warm;
    this.#compute = compute;
    const markets = marketsOf(this.model).map((market) => [
      market.origin ?? market.key,
      symbolsOf(market),
      market.barsPerYear,
      market.barLength,
    ]);
    const prefixes = "parts" in this.model ? Object.keys(this.model.params) : [];
    this.#key = digest(JSON.stringify([identityOf(this.model), prefixes, this.candidates.space, markets]));
  }

  /** In bar steps, for one pass over all candidates. */
  get work(): number {
    return this.candidates.count * workOfCandidate(this.model);
  }

  /** Every candidate's score on each window. Nodes that ask at the same moment share one pass. */
  async scores(windows: Window[], job: Job): Promise<Float64Array[]> {
    if (windows.length * this.candidates.count > MOST_SCORES) {
      const size = `${plural(this.candidates.count, "candidate")} on ${plural(windows.length, "window")}`;
      throw new Problem(
        "too-large",
        `Scoring ${size} is over the limit of 60 million scores. Use fewer of either.`,
      );
    }
    const keys = windows.map((window) => this.#key + JSON.stringify(window));
    const known = keys.map((key) => scored.get(key));
    if (known.every((scores) => scores !== undefined)) return known;
    const pass = this.#gathering.get(job.signal) ?? this.#gather(job.signal);
    pass.listeners.push(job);
    for (const [index, key] of keys.entries()) if (!known[index]) pass.windows.set(key, windows[index]);
    const found = await pass.scores;
    return keys.flatMap((key, index) => known[index] ?? found.get(key) ?? []);
  }

  #gather(signal: AbortSignal): Pass {
    const windows = new Map<string, Window>();
    const listeners: Job[] = [];
    const progress = (fraction: number) => listeners.forEach((listener) => listener.progress?.(fraction));
    const scores = new Promise<void>((resolve) => setTimeout(resolve)).then(async () => {
      this.#gathering.delete(signal);
      const results = await this.#sweep([...windows.values()], { signal, progress });
      return new Map(
        [...windows.keys()].map((key, index) => [
          key,
          scored.set(key, results[index], 200 + results[index].byteLength),
        ]),
      );
    });
    const pass = { windows, listeners, scores };
    this.#gathering.set(signal, pass);
    return pass;
  }

  async #sweep(windows: Window[], job: Job): Promise<Float64Array[]> {
    const { model, candidates } = this;
    const results = windows.map(() => new Float64Array(candidates.count));
    await overCandidates(
      this.#compute,
      { model, candidates, workEach: workOfCandidate(model) },
      job,
      async (some, options, members) => {
        const scores = await this.#compute.run("sweep", { model, candidates: some, windows }, options);
        byWindow(scores, members.length).forEach((own, window) => {
          const all = results[window];
          for (let i = 0; i < members.length; i++) all[members[i]] = own[i];
        });
      },
    );
    return results;
  }
}
