import { toFault } from "#engine/problem";
import { type Notice, useApp } from "./store.ts";

const SHOWN_MS = { info: 4000, good: 4000, warning: 8000, bad: 15_000 };
const MOST_SHOWN = 3;
let lastId = 0;

export function dismiss(id: number): void {
  useApp.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function notify(message: string, tone: Notice["tone"] = "info"): void {
  const id = ++lastId;
  useApp.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.message !== message), { id, message, tone }].slice(
      -MOST_SHOWN,
    ),
  }));
  setTimeout(() => dismiss(id), SHOWN_MS[tone]);
}

export const notifyFailure = (error: unknown): void => notify(toFault(error).message, "bad");
