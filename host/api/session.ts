import { parseCircuit } from "#engine/graph/parse";
import { nodeDescriptions } from "#nodes/registry";
import { TEMPLATES } from "#nodes/templates";
import { overview } from "../ledger/overview.ts";
import { SAMPLES } from "../samples/index.ts";
import { VERSION } from "../version.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { guarded } from "./arguments.ts";
import { openChannel, type Pipe } from "./channel.ts";
import { evaluationHandlers } from "./evaluation.ts";
import { importHandlers } from "./imports.ts";
import type { HostApi, HostEvents } from "./types.ts";

export interface Session {
  close(): void;
  /** Tells the window that a native menu item was chosen. */
  command(id: string): void;
}

/** One window's side of the API. `takeOpening` gives the circuit named on the command line, once. */
export function openSession(
  workspace: Workspace,
  pipe: Pipe,
  takeOpening: () => string | undefined,
): Session {
  const { circuits, folder } = workspace;
  let isOpen = true;
  const events: HostEvents = {
    evaluationStarted: (timeline) => void remote.evaluationStarted(timeline),
    nodeChanged: (id, report) => void remote.nodeChanged(id, report),
    importProgress: (fraction) => void remote.importProgress(fraction),
    command: (id) => void remote.command(id),
  };
  const evaluation = evaluationHandlers(workspace, events);
  const imports = importHandlers(workspace, events, () => circuits.folderOf(circuits.lastOpened() ?? ""));

  const handlers: HostApi = {
    ...evaluation,
    ...imports.handlers,
    welcome: () => ({
      version: VERSION,
      workspace: folder,
      nodeTypes: nodeDescriptions,
      samples: SAMPLES,
      templates: TEMPLATES,
      circuitId: takeOpening() ?? circuits.lastOpened() ?? circuits.save(null, TEMPLATES[0].circuit),
      preferences: circuits.preferences(),
    }),
    setPreference: (name, value) => circuits.setPreference(name, value),
    listCircuits: () => circuits.list(),
    loadCircuit: (id) => circuits.load(id),
    saveCircuit: (id, circuit) => circuits.save(id, circuit),
    deleteCircuit: (id) => circuits.delete(id),
    parseCircuit: (bytes) => parseCircuit(new TextDecoder().decode(bytes)),
    listRuns: (id) => circuits.runs(id),
    ledger: () => overview(workspace),
  };
  const whileOpen: Pipe = {
    send: (bytes) => isOpen && pipe.send(bytes),
    onMessage: (listener) => pipe.onMessage(listener),
  };
  const remote = openChannel<HostEvents, HostApi>(
    whileOpen,
    guarded(handlers, folder),
    Object.keys(events) as (keyof HostEvents)[],
  );

  return {
    command: (id) => events.command(id),
    close() {
      isOpen = false;
      evaluation.cancel();
      imports.close();
    },
  };
}
