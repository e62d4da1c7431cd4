// Both ends of the API, over any pipe of bytes. IPC and the WebSocket carry the same ones.
import { type BirpcReturn, createBirpc } from "birpc";
import { Encoder } from "cbor-x";
import { Problem, toFault } from "#engine/problem";

export interface Pipe {
  send(bytes: Uint8Array<ArrayBuffer>): void;
  onMessage(listener: (bytes: Uint8Array) => void): void;
}

const codec = new Encoder({ useRecords: false, mapsAsObjects: true, copyBuffers: true });

/** Calls to `events` expect no answer. */
export function openChannel<Remote extends object, Local extends object>(
  pipe: Pipe,
  handlers: Local,
  events: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  // With no prototype, a caller cannot reach `constructor` and its like.
  const own: Local = Object.assign(Object.create(null), handlers);
  return createBirpc<Remote, Local>(own, {
    post: (bytes) => pipe.send(bytes),
    on: (listener) => pipe.onMessage(listener),
    // The encoder writes into one buffer again and again, so what is sent must be a copy.
    serialize: (message) =>
      new Uint8Array(codec.encode(message.e ? { ...message, e: toFault(message.e) } : message)),
    deserialize: (bytes) => {
      const message = codec.decode(bytes);
      return message.e ? { ...message, e: new Problem(message.e.code, message.e.message) } : message;
    },
    eventNames: events,
    timeout: -1,
  });
}
