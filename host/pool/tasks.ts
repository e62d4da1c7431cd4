import { ENGINE_TASKS, type Task } from "#engine/tasks";

/** All that a worker can run. */
export const TASKS = { ...ENGINE_TASKS };

export const runTask = async (
  name: string,
  input: unknown,
  progress: (fraction: number) => void,
): Promise<unknown> => (TASKS as Record<string, Task>)[name](input as never, progress);
