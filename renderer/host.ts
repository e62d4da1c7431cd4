// The renderer's end of the API: IPC in the desktop app, a WebSocket that heals itself in a browser.
import type { BirpcReturn } from "birpc";
import { Problem } from "#engine/problem";
import { openChannel, type Pipe } from "#host/api/channel";
import type { HostApi, HostEvents } from "#host/api/types";

declare global {
  interface Window {
    anchorfold?: Pipe;
  }
}

interface Events extends HostEvents {
  connectionChanged(connected: boolean): void;
}

const RETRY_MS = 1000;
const bus = new EventTarget();

const emit =
  <Name extends keyof Events>(name: Name) =>
  (...detail: Parameters<Events[Name]>): void =>
    void bus.dispatchEvent(new CustomEvent(name, { detail }));

/** Listens to the host. Gives the function that stops listening. */
export function onHost<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void {
  const relay = (event: Event) => Reflect.apply(listener, undefined, (event as CustomEvent).detail);
  bus.addEventListener(name, relay);
  return () => bus.removeEventListener(name, relay);
}

const disconnected = () =>
  new Problem("disconnected", "The connection to Anchorfold is lost. Try again once it is back.");

let socket: WebSocket | undefined;
let receive: (bytes: Uint8Array) => void;

const socketPipe: Pipe = {
  send(bytes) {
    if (socket?.readyState !== WebSocket.OPEN) throw disconnected();
    socket.send(bytes);
  },
  onMessage: (listener) => void (receive = listener),
};

export const host: BirpcReturn<HostApi, HostEvents> = openChannel<HostApi, HostEvents>(
  window.anchorfold ?? socketPipe,
  {
    evaluationStarted: emit("evaluationStarted"),
    nodeChanged: emit("nodeChanged"),
    importProgress: emit("importProgress"),
    command: emit("command"),
  },
);

export function connectToHost(): void {
  if (window.anchorfold) return emit("connectionChanged")(true);
  // Read at each try: a restarted host has a new token, and pasting its address changes only the hash.
  const token = new URLSearchParams(location.hash.slice(1)).get("token") ?? "";
  socket = new WebSocket(`ws://${location.host}/api?token=${encodeURIComponent(token)}`);
  socket.binaryType = "arraybuffer";
  socket.addEventListener("open", () => emit("connectionChanged")(true));
  socket.addEventListener("message", (event) => receive(new Uint8Array(event.data)));
  socket.addEventListener("close", () => {
    void host.$rejectPendingCalls(({ reject }) => reject(disconnected()));
    emit("connectionChanged")(false);
    setTimeout(connectToHost, RETRY_MS);
  });
}
