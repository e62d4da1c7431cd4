import { contextBridge, ipcRenderer } from "electron";
import type { Pipe } from "#host/api/channel";
import { CONNECT, MESSAGE } from "./wire.ts";

const pipe: Pipe = {
  send: (bytes) => ipcRenderer.send(MESSAGE, bytes),
  // Neither the event nor what `on` returns may reach the page: both lead to ipcRenderer.
  onMessage: (listener) => void ipcRenderer.on(MESSAGE, (_event, bytes: Uint8Array) => listener(bytes)),
};

ipcRenderer.send(CONNECT);
contextBridge.exposeInMainWorld("anchorfold", pipe);
