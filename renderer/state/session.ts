// Which circuit is open, and keeping it saved.
import type { Circuit } from "#engine/graph/circuit";
import { placed } from "../graph/layout.ts";
import { connectToHost, host, onHost } from "../host.ts";
import { saveFile } from "../ui/saveFile.ts";
import { evaluate } from "./evaluation.ts";
import { notifyFailure } from "./notices.ts";
import { EMPTY_CIRCUIT, UNEVALUATED, useApp } from "./store.ts";

// An edit is saved at once. Those on its heels, as in a drag, share one write after this pause.
const SAVE_PAUSE_MS = 250;
// Past the most that the host accepts, so a huge file is refused for its size without being read whole.
const MOST_BYTES_READ = 2 ** 23;
let isPausing = false;

export async function saveNow(): Promise<void> {
  const { circuitId, circuit, saved } = useApp.getState();
  if (saved) return;
  await host.saveCircuit(circuitId, circuit);
  if (useApp.getState().circuit === circuit) useApp.setState({ saved: true });
}

function autosave(): void {
  if (useApp.getState().connection === "open") saveNow().catch(notifyFailure);
}

function saveOrWait(): void {
  if (isPausing || useApp.getState().saved) return;
  isPausing = true;
  autosave();
  setTimeout(() => {
    isPausing = false;
    saveOrWait();
  }, SAVE_PAUSE_MS);
}

export async function openCircuit(circuitId: string): Promise<void> {
  await saveNow();
  const circuit = placed(await host.loadCircuit(circuitId));
  useApp.setState({ ...UNEVALUATED, circuitId, circuit });
  void evaluate();
}

export async function createCircuit(circuit: Circuit): Promise<void> {
  await openCircuit(await host.saveCircuit(null, circuit));
}

export async function openCircuitFile(file: File): Promise<void> {
  await createCircuit(
    await host.parseCircuit(new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer())),
  );
}

export function chooseCircuitFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  input.addEventListener("change", () => {
    for (const file of input.files ?? []) openCircuitFile(file).catch(notifyFailure);
  });
  input.click();
}

export function saveCircuitFile(): void {
  const { circuit } = useApp.getState();
  const bytes = new TextEncoder().encode(`${JSON.stringify(circuit, null, 2)}\n`);
  saveFile({ name: `${circuit.name}.circuit.json`, type: "application/json", bytes });
}

/** After a break, what is on screen is newer than what the host has. */
async function resume(): Promise<void> {
  if (useApp.getState().circuitId) {
    await saveNow();
    return evaluate();
  }
  const welcome = await host.welcome();
  useApp.setState({ welcome });
  await openCircuit(welcome.circuitId).catch((error: unknown) => {
    notifyFailure(error);
    return createCircuit(EMPTY_CIRCUIT);
  });
}

export function startSession(): void {
  onHost("connectionChanged", (connected) => {
    useApp.setState({ connection: connected ? "open" : "lost" });
    if (connected) resume().catch(notifyFailure);
  });
  useApp.subscribe((now, before) => {
    if (now.circuit === before.circuit || now.circuitId !== before.circuitId) return;
    useApp.setState({ saved: false });
    // The edit's evaluation is asked for first, so that it does not wait for the disk.
    setTimeout(saveOrWait);
  });
  addEventListener("pagehide", autosave);
  connectToHost();
}
