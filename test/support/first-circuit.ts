import { vi } from "vitest";
import { type Pipe, openChannel } from "#host/api/channel";
import type { HostApi, HostEvents } from "#host/api/types";

/** The renderer's end of the API. */
export function connectAsPage(pipe: Pipe) {
  const ignore = () => {};
  const command = vi.fn<HostEvents["command"]>();
  const events = { evaluationStarted: ignore, nodeChanged: ignore, importProgress: ignore, command };
  return { api: openChannel<HostApi, HostEvents>(pipe, events), command };
}

/** Runs the circuit that the app opens with, which needs a sample and SQLite. */
export async function runFirstCircuit(pipe: Pipe) {
  const { api } = connectAsPage(pipe);
  const { circuitId } = await api.welcome();
  const circuit = await api.loadCircuit(circuitId);
  const reply = await api.evaluate({ circuitId, circuit, heavy: true });
  const nodes = reply.outcome === "done" ? Object.values(reply.nodes) : [];
  return { circuit, statuses: nodes.map(({ status, error }) => error?.message ?? status) };
}

export const FIVE_DONE = Array(5).fill("ok");
