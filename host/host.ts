import type { Pipe } from "./api/channel.ts";
import { openSession, type Session } from "./api/session.ts";
import { createPool } from "./pool/pool.ts";
import { readCircuitFile } from "./workspace/circuit-file.ts";
import { defaultWorkspace } from "./workspace/location.ts";
import { openWorkspace } from "./workspace/workspace.ts";

export { defaultWorkspace };

export interface HostOptions {
  workspace?: string;
  workerFile: string;
  /** A circuit to open first. */
  circuitFile?: string;
  /** Is shown every message to a worker. */
  onMessage?: (toWorker: unknown) => void;
}

export interface Host {
  connect: (pipe: Pipe) => Session;
  close(): void;
}

/** Throws a Problem if the workspace or the circuit cannot be opened. */
export function openHost({
  workspace: folder = defaultWorkspace(),
  workerFile,
  circuitFile,
  onMessage,
}: HostOptions): Host {
  const named = circuitFile === undefined ? undefined : readCircuitFile(circuitFile);
  const pool = createPool({ workerFile, onMessage });
  const workspace = openWorkspace(folder, pool);
  const opening = named ? [workspace.circuits.adopt(named.circuit, named.folder)] : [];
  const sessions = new Set<Session>();
  return {
    connect(pipe) {
      const session = openSession(workspace, pipe, () => opening.pop());
      sessions.add(session);
      return {
        ...session,
        close() {
          sessions.delete(session);
          session.close();
        },
      };
    },
    close() {
      for (const session of sessions) session.close();
      workspace.database.close();
      pool.close();
    },
  };
}
