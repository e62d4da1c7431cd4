import type { CommandId } from "#host/api/commands";
import { centredOn, fitView, nodeElement, placeAtPointer } from "../canvas/viewport.ts";
import { isDark } from "../frame/theme.ts";
import { idsIn } from "../graph/graph.ts";
import { freePlace, positionOf, tidied } from "../graph/layout.ts";
import { host } from "../host.ts";
import { startCommit, startReveal } from "../seal/actions.ts";
import { evaluate, openDialog, select } from "../state/actions.ts";
import { addNote, copySelection, duplicateSelection, paste } from "../state/editing.ts";
import { selectedNode } from "../state/graph.ts";
import { edit, redo, undo } from "../state/history.ts";
import { notifyFailure } from "../state/notices.ts";
import { setPreference } from "../state/preferences.ts";
import { chooseCircuitFile, createCircuit, saveCircuitFile } from "../state/session.ts";
import { type AppState, EMPTY_CIRCUIT, useApp } from "../state/store.ts";
import { deleteSelection } from "../state/wiring.ts";
import { saveFile } from "../ui/saveFile.ts";

interface Handler {
  run: (state: AppState) => unknown;
  enabled?: (state: AppState) => boolean;
}

const hasNodes = ({ circuit }: AppState) => circuit.nodes.length > 0;
const hasSelection = ({ selected }: AppState) => selected.length > 0;
const hasOneNode = (state: AppState) => selectedNode(state) !== undefined;
const copy = () => navigator.clipboard.writeText(copySelection());

/** After a frame, by when a menu that gave the command has handed the focus back. */
const focus = (find: () => HTMLElement | null) => requestAnimationFrame(() => find()?.focus());

function selectNeighbour({ circuit, selected }: AppState, step: 1 | -1): void {
  const places = circuit.nodes.map(({ id }) => ({ id, ...positionOf(circuit, id) }));
  const ids = places.sort((a, b) => step * (a.x - b.x || a.y - b.y)).map(({ id }) => id);
  const id = ids[(ids.indexOf(selected[0]) + 1) % ids.length];
  select([id]);
  nodeElement(id)?.focus();
}

function noteInView({ circuit }: AppState): void {
  const { left = 0, top = 0 } = document.querySelector(".react-flow")?.getBoundingClientRect() ?? {};
  addNote(freePlace(circuit, placeAtPointer() ?? centredOn({ x: left + 100, y: top + 70 })));
}

const HANDLERS: Record<CommandId, Handler> = {
  home: { run: () => openDialog({ kind: "home" }) },
  new: { run: () => createCircuit(EMPTY_CIRCUIT) },
  open: { run: chooseCircuitFile },
  save: { run: saveCircuitFile },
  import: { run: () => openDialog({ kind: "import" }) },
  download: { run: () => openDialog({ kind: "download" }) },
  library: { run: () => openDialog({ kind: "library" }) },
  report: { run: () => host.exportReport().then(saveFile), enabled: hasNodes },

  undo: { run: undo, enabled: ({ past }) => past.length > 0 },
  redo: { run: redo, enabled: ({ future }) => future.length > 0 },
  cut: { run: () => copy().then(deleteSelection), enabled: hasSelection },
  copy: { run: copy, enabled: hasSelection },
  paste: { run: () => paste() },
  duplicate: { run: duplicateSelection, enabled: hasSelection },
  delete: { run: deleteSelection, enabled: (state) => hasSelection(state) || state.selectedWires.length > 0 },
  "select-all": { run: ({ circuit }) => select([...idsIn(circuit)]), enabled: hasNodes },

  fit: { run: fitView, enabled: hasNodes },
  maximise: { run: ({ resultsMaximised }) => useApp.setState({ resultsMaximised: !resultsMaximised }) },
  "next-node": { run: (state) => selectNeighbour(state, 1), enabled: hasNodes },
  "previous-node": { run: (state) => selectNeighbour(state, -1), enabled: hasNodes },
  theme: { run: () => setPreference("theme", isDark() ? "light" : "dark") },
  palette: { run: () => openDialog({ kind: "commands" }) },

  "add-node": { run: () => openDialog({ kind: "add", position: placeAtPointer() }) },
  "add-note": { run: noteInView },
  connect: { run: ({ selected }) => openDialog({ kind: "connect", node: selected[0] }), enabled: hasOneNode },
  settings: {
    run: () => focus(() => document.querySelector(".settings :is(input, select, textarea, .cm-content)")),
    enabled: hasOneNode,
  },
  tidy: {
    run({ circuit }) {
      edit(() => tidied(circuit));
      requestAnimationFrame(fitView);
    },
    enabled: hasNodes,
  },
  run: { run: () => evaluate({ heavy: true }), enabled: hasNodes },
  cancel: { run: () => host.cancel(), enabled: ({ evaluating }) => evaluating },
  anchor: {
    run: () => focus(() => document.getElementById("anchor-date")),
    enabled: ({ timeline }) => timeline !== null,
  },
  commit: { run: () => startCommit() },
  reveal: { run: () => startReveal() },
  ledger: { run: () => openDialog({ kind: "ledger" }) },
  history: { run: () => openDialog({ kind: "history" }) },

  guide: { run: () => setPreference("guideDone", false) },
  shortcuts: { run: () => openDialog({ kind: "shortcuts" }) },
};

export const isEnabled = (id: CommandId, state = useApp.getState()): boolean =>
  HANDLERS[id].enabled?.(state) ?? true;

export function runCommand(id: CommandId): void {
  if (isEnabled(id)) Promise.resolve(HANDLERS[id].run(useApp.getState())).catch(notifyFailure);
}
