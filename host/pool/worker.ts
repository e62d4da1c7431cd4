import { parentPort, workerData } from "node:worker_threads";
import { termCache } from "#engine/formula/evaluate/terms";
import { toFault } from "#engine/problem";
import type { Reply, Request, WorkerSetUp } from "./messages.ts";
import { runTask } from "./tasks.ts";

termCache.budget = (workerData as WorkerSetUp).cacheBytes;

const reply = (message: Reply) => parentPort?.postMessage(message);

parentPort?.on("message", ({ task, input }: Request) => {
  runTask(task, input, (progress) => reply({ progress }))
    .then((result) => reply({ result }))
    .catch((error: unknown) => reply({ fault: toFault(error) }));
});
