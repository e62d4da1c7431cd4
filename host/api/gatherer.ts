const GATHER_MS = 100;

/** Holds back news of a run, and tells the latest on each subject a few times a second. A quick run needs none. */
export function gatherer(isWanted: () => boolean) {
  const news = new Map<unknown, () => void>();

  function tell(): void {
    if (isWanted()) for (const send of news.values()) send();
    news.clear();
  }

  return (subject: unknown, send: () => void): void => {
    if (news.size === 0) setTimeout(tell, GATHER_MS).unref();
    news.set(subject, send);
  };
}

/** Gives the seconds that a node has left, by its pace since its progress last started over. */
export function stopwatch() {
  const clocks = new Map<string, { began: number; progress: number }>();
  return (id: string, progress = 0): number | undefined => {
    const [before, now] = [clocks.get(id), performance.now()];
    const began = before && progress > 0 && progress >= before.progress ? before.began : now;
    clocks.set(id, { began, progress });
    const seconds = (now - began) / 1000;
    return seconds > 0.5 ? (seconds * (1 - progress)) / progress : undefined;
  };
}
