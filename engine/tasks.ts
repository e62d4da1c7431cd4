export interface TaskOptions {
  /** About how many bar steps it takes. Small jobs run at once, and large ones on a worker. */
  work: number;
  signal?: AbortSignal;
}

export interface Compute {
  /** How many tasks can run side by side. */
  lanes: number;
  run(task: string, input: unknown, options: TaskOptions): Promise<unknown>;
}
