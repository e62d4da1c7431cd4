import { useEffect, useRef, useState } from "react";
import { Problem } from "#engine/problem";
import type { HostApi } from "#host/api/types";
import { host, onHost } from "../host.ts";
import { useAction } from "../seal/use-action.ts";
import { stage } from "./files.ts";

// A staged import is scratch: if it can't be discarded now, the host drops it when it ends.
const discard = (id: string): void => void host.discardImport(id).catch(() => {});

/** Gets files or a download into a staged import, which is discarded when the dialog closes. */
export function useStaging() {
  const [importId, setImportId] = useState<string>();
  const [progress, setProgress] = useState<number>();
  const { busy, failure, run } = useAction();
  const closing = useRef(new AbortController());

  useEffect(() => {
    const controller = (closing.current = new AbortController());
    return () => controller.abort();
  }, []);
  useEffect(() => onHost("importProgress", setProgress), []);
  useEffect(() => (importId ? () => discard(importId) : undefined), [importId]);

  const begin = (staging: (signal: AbortSignal) => Promise<string | null>) =>
    run(async () => {
      const { signal } = closing.current;
      setProgress(undefined);
      const id = await staging(signal);
      if (id === null) throw new Problem("no-files", "There are no files in that. Choose a file of prices.");
      if (signal.aborted) return discard(id);
      setProgress(undefined);
      setImportId(id);
    });

  return {
    importId,
    progress,
    busy,
    failure,
    stageFiles: (files: File[]) => begin((signal) => stage(files, setProgress, signal)),
    download: (request: Parameters<HostApi["stageDownload"]>[0]) =>
      begin((signal) => {
        signal.addEventListener("abort", () => void host.cancelDownload().catch(() => {}));
        return host.stageDownload(request);
      }),
    startOver: () => setImportId(undefined),
  };
}
