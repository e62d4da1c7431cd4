// Carries the API's bytes between the window and the host. Each page load has its own session.
import { type IpcMainEvent, type WebContents, ipcMain } from "electron";
import type { CommandId } from "#host/api/commands";
import type { Host } from "#host/host";
import { isOwn } from "./protocol.ts";
import { CONNECT, MESSAGE } from "./wire.ts";

function openLink(host: Host, contents: WebContents) {
  const listeners: ((bytes: Uint8Array) => void)[] = [];
  let open = true;
  const session = host.connect({
    // A late reply must not reach the page that has taken this one's place.
    send: (bytes) => open && !contents.isDestroyed() && contents.send(MESSAGE, bytes),
    onMessage: (listener) => listeners.push(listener),
  });
  return {
    command: (id: CommandId) => session.command(id),
    receive: (bytes: Uint8Array) => listeners.forEach((listener) => listener(bytes)),
    close() {
      open = false;
      session.close();
    },
  };
}

/** Gives the function that sends a menu's command to the page. */
export function bridge(host: Host, contents: WebContents): (id: CommandId) => void {
  let link: ReturnType<typeof openLink> | undefined;
  const fromApp = ({ sender, senderFrame }: IpcMainEvent) => sender === contents && isOwn(senderFrame?.url);
  const hangUp = () => {
    link?.close();
    link = undefined;
  };

  ipcMain.on(CONNECT, (event) => {
    if (!fromApp(event)) return;
    hangUp();
    link = openLink(host, contents);
  });
  ipcMain.on(MESSAGE, (event, bytes: unknown) => {
    if (fromApp(event) && bytes instanceof Uint8Array) link?.receive(bytes);
  });
  contents.on("destroyed", hangUp);
  return (id) => link?.command(id);
}
