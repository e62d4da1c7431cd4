import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Problem } from "#engine/problem";
import { SMALL_JOB } from "#engine/search/batches";
import type { Compute, TaskOptions } from "#engine/tasks";
import type { Reply, Request, WorkerSetUp } from "./messages.ts";
import { runTask, type TASKS } from "./tasks.ts";

const CACHE_BYTES = 440e6;
const LEAST_CACHE_BYTES = 48e6;
/** How long a worker may go on with a cancelled task before it is stopped, at the cost of all it has cached. */
const GRACE_MS = 120;

export interface PoolOptions {
  workerFile: string;
  workers?: number;
  /** Sees every message to a worker. */
  onMessage?: (toWorker: unknown) => void;
}

export type Pool = Compute<typeof TASKS> & { close(): void };

interface Job extends Request, TaskOptions {
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

/** Workers start when a large job first needs them, and never keep the process alive while idle. */
export function createPool({
  workerFile,
  workers: lanes = availableParallelism(),
  onMessage,
}: PoolOptions): Pool {
  const queue: Job[] = [];
  const workers = new Map<Worker, Job | null>();

  function retire(worker: Worker, cause: string): void {
    const job = workers.get(worker);
    if (!workers.delete(worker)) return;
    void worker.terminate();
    job?.reject(
      new Problem(
        "worker-crashed",
        `A worker stopped in the middle of this job (${cause}). Run it again, or make it smaller.`,
      ),
    );
    dispatch();
  }

  function hire(): Worker {
    const workerData: WorkerSetUp = { cacheBytes: Math.max(LEAST_CACHE_BYTES, CACHE_BYTES / lanes) };
    const worker = new Worker(workerFile, { workerData });
    worker.on("error", (error) => retire(worker, error.message));
    worker.on("exit", (code) => retire(worker, `exit status ${code}`));
    worker.on("message", (reply: Reply) => {
      const job = workers.get(worker);
      if (!job) return;
      if ("progress" in reply) return job.progress?.(reply.progress);
      workers.set(worker, null);
      worker.unref();
      if ("fault" in reply) job.reject(new Problem(reply.fault.code, reply.fault.message));
      else job.resolve(reply.result);
      dispatch();
    });
    return worker;
  }

  function dispatch(): void {
    while (queue.length > 0) {
      const worker =
        [...workers].find(([, job]) => job === null)?.[0] ?? (workers.size < lanes ? hire() : undefined);
      if (!worker) return;
      const [job] = queue.splice(0, 1);
      const request: Request = { task: job.task, input: job.input };
      workers.set(worker, job);
      worker.ref();
      onMessage?.(request);
      worker.postMessage(request);
    }
  }

  function cancel(job: Job): void {
    job.reject(job.signal?.reason);
    if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
    setTimeout(() => {
      for (const [worker, current] of workers) if (current === job) retire(worker, "cancelled");
    }, GRACE_MS).unref();
  }

  async function run(task: string, input: unknown, options: TaskOptions): Promise<unknown> {
    const { work, signal, progress } = options;
    // Each small job has a turn of its own, so that a run of them cannot hold up a newer request.
    if (work <= SMALL_JOB) await setImmediate();
    signal?.throwIfAborted();
    if (work <= SMALL_JOB) return runTask(task, input, progress ?? (() => {}));
    let onAbort = () => {};
    return new Promise((resolve, reject) => {
      const job = { task, input, ...options, resolve, reject };
      signal?.addEventListener("abort", (onAbort = () => cancel(job)));
      queue.push(job);
      dispatch();
    }).finally(() => signal?.removeEventListener("abort", onAbort));
  }

  return {
    lanes,
    run: run as Pool["run"],
    close() {
      for (const job of queue.splice(0)) job.reject(new Problem("closed", "The workspace was closed."));
      for (const worker of workers.keys()) retire(worker, "the workspace was closed");
    },
  };
}
