import type { Fault } from "#engine/problem";

export interface Request {
  task: string;
  input: unknown;
}

export type Reply = { progress: number } | { result: unknown } | { fault: Fault };

export interface WorkerSetUp {
  cacheBytes: number;
}
