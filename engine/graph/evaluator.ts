import { Lru } from "../lru.ts";
import { Problem, toFault } from "../problem.ts";
import { didYouMean } from "../suggest.ts";
import type { Circuit, CircuitNode } from "./circuit.ts";
import type { NodeState } from "./node-state.ts";
import type { Arrival, Finished, NodeType } from "./node-type.ts";
import { parseSettings } from "./parse.ts";
import { connectAll } from "./wiring.ts";

const CACHE_BYTES = 400e6;
const LEAST_ENTRY_BYTES = 1e6;

export interface EvaluateOptions<Services, Done> {
  services: Services;
  signal: AbortSignal;
  /** Nodes with more work than this wait. */
  allowance: number;
  onState?: (id: string, state: NodeState<Done>) => void;
}

interface Handed {
  key: string;
  value: unknown;
}

/** A node at work. `early` is null if it ends with nothing to hand on. */
interface Job<Done> {
  early: Promise<Handed | null>;
  end: Promise<NodeState<Done & Finished>>;
}

/** Ends a node in a state that is not its own fault. */
class Halt extends Error {
  readonly status: "blocked" | "waiting";

  constructor(status: Halt["status"], reason: string) {
    super(reason);
    this.status = status;
  }
}

async function outputOf<Done>(id: string, job: Job<Done>): Promise<Handed> {
  const state = await job.end;
  if (state.status === "ok") return { key: state.key, value: state.done.output };
  if (state.status === "waiting") throw new Halt("waiting", `It waits for "${id}".`);
  throw new Halt(
    "blocked",
    state.status === "blocked" ? state.reason : `It needs "${id}", which has no result.`,
  );
}

/** Runs each node of a circuit once its inputs are ready, and only if they or its settings have changed. */
export class Evaluator<Services extends { digest(text: string): string }, Done> {
  readonly #types: Map<string, NodeType<Services, Done>>;
  readonly #cache = new Lru<{ early: unknown; done: Done & Finished }>(CACHE_BYTES);

  constructor(types: readonly NodeType<Services, Done>[]) {
    this.#types = new Map(types.map((type) => [type.type, type]));
  }

  async evaluate(
    circuit: Circuit,
    options: EvaluateOptions<Services, Done>,
  ): Promise<Map<string, NodeState<Done>>> {
    const { services, signal, allowance, onState } = options;
    const nodes = new Map(circuit.nodes.map((node) => [node.id, node]));
    const typed = new Map(
      circuit.nodes.flatMap(({ id, type }) => {
        const known = this.#types.get(type);
        return known ? [[id, known] as const] : [];
      }),
    );
    const { wires, refused } = connectAll(circuit.edges, typed);
    const jobs = new Map<string, Job<Done>>();

    const typeOf = (node: CircuitNode): NodeType<Services, Done> => {
      const type = typed.get(node.id);
      if (!type) {
        throw new Problem(
          "unknown-type",
          `There is no node type "${node.type}".${didYouMean(node.type, this.#types.keys())}`,
        );
      }
      const wrong = refused.find(({ edge }) => edge.to === node.id);
      if (!wrong) return type;
      if (!typed.has(wrong.edge.from))
        throw new Halt("blocked", `It needs "${wrong.edge.from}", which has no result.`);
      throw new Problem("bad-wire", `The wire from "${wrong.edge.from}" is refused. ${wrong.refusal}`);
    };

    const gather = async (id: string, type: NodeType<Services, Done>) => {
      const inputs: Record<string, Arrival[]> = {};
      const keys: string[][] = [];
      for (const port of type.inputs) {
        inputs[port.name] = [];
        for (const { from } of wires.filter((wire) => wire.to === id && wire.port === port.name)) {
          const job = start(from);
          const { key, value } = (port.early && (await job.early)) || (await outputOf(from, job));
          inputs[port.name].push({ from, type: typed.get(from)?.output ?? "", value });
          keys.push([port.name, key]);
        }
        if (inputs[port.name].length === 0 && !port.optional) {
          throw new Problem("unwired", `Wire a ${port.accepts.join(" or a ")} into ${type.title}.`);
        }
      }
      return { inputs, keys };
    };

    const run = async (id: string, hand: (handed: Handed) => void): Promise<NodeState<Done & Finished>> => {
      const node = nodes.get(id);
      if (!node) throw new Error(`no node ${id}`);
      const type = typeOf(node);
      const settings = parseSettings(type.settings, node.settings);
      const { inputs, keys } = await gather(id, type);
      const key = services.digest(
        JSON.stringify([id, type.type, type.version, settings, keys, type.salt?.(id, services)]),
      );

      const runAfresh = async () => {
        signal.throwIfAborted();
        let early: unknown;
        const progress = (fraction: number) => {
          if (!signal.aborted) onState?.(id, { status: "running", progress: fraction });
        };
        const handOn = (value: unknown) => hand({ key, value: (early = value) });
        const admit = (work: number, description: string) => {
          if (work > allowance)
            throw new Halt("waiting", `${description} is too heavy to follow each edit. Press Run.`);
        };
        progress(0);
        const done = await type.run({ id, settings, inputs, services, signal, progress, handOn, admit });
        return this.#cache.set(
          key,
          { early: early ?? done.output, done },
          Math.max(done.bytes ?? 0, LEAST_ENTRY_BYTES),
        );
      };

      try {
        const { early, done } = this.#cache.get(key) ?? (await runAfresh());
        hand({ key, value: early });
        return { status: "ok", key, done };
      } finally {
        // A node that started early still falls with what feeds it, and that is the fault to report.
        for (const { from } of Object.values(inputs).flat()) await outputOf(from, start(from));
      }
    };

    const failure = (error: unknown): NodeState<never> => {
      if (error instanceof Halt) return { status: error.status, reason: error.message };
      if (signal.aborted && !(error instanceof Problem))
        return { status: "waiting", reason: "It was cancelled. Press Run." };
      return { status: "error", error: toFault(error) };
    };

    const start = (id: string): Job<Done> => {
      let job = jobs.get(id);
      if (job) return job;
      let hand: (handed: Handed | null) => void = () => {};
      const early = new Promise<Handed | null>((resolve) => (hand = resolve));
      const end = run(id, hand)
        .catch(failure)
        .then((state) => {
          hand(null);
          onState?.(id, state);
          return state;
        });
      jobs.set(id, (job = { early, end }));
      return job;
    };

    for (const id of nodes.keys()) onState?.(id, { status: "queued" });
    return new Map(
      await Promise.all([...nodes.keys()].map(async (id) => [id, await start(id).end] as const)),
    );
  }
}
