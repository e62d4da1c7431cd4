import { ENGINE_TASKS, type Task } from "#engine/tasks";
import { vaultTasks } from "../vault/tasks.ts";

/** All that a worker can run. */
export const TASKS = { ...ENGINE_TASKS, ...vaultTasks };

export const runTask = async (
  name: string,
  input: unknown,
  progress: (fraction: number) => void,
): Promise<unknown> => (TASKS as Record<string, Task>)[name](input as never, progress);
