import { useEffect, useEffectEvent } from "react";
import { Callout } from "../results/Callout.tsx";
import { closeDialog, openDialog } from "../state/actions.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { DownloadForm } from "./DownloadForm.tsx";
import { FilePicker } from "./FilePicker.tsx";
import type { Target } from "./place-market.ts";
import { ReviewDialog } from "./ReviewDialog.tsx";
import { useStaging } from "./use-staging.ts";

const SOURCES = {
  import: "Import files…",
  download: "Download from Binance…",
  library: "Library and samples…",
} as const;

/** Buttons to the other ways of getting a market, for the same target. */
export function OtherSources({ kind, target }: { kind: keyof typeof SOURCES; target: Target }) {
  return (Object.keys(SOURCES) as (typeof kind)[])
    .filter((other) => other !== kind)
    .map((other) => (
      <button key={other} onClick={() => openDialog({ kind: other, ...target })}>
        {SOURCES[other]}
      </button>
    ));
}

export function ImportDialog(props: { kind: "import" | "download"; files?: File[]; target: Target }) {
  const { kind, files, target } = props;
  const { importId, progress, busy, failure, stageFiles, download, startOver } = useStaging();
  const stageDropped = useEffectEvent(stageFiles);
  useEffect(() => {
    if (files?.length) stageDropped(files);
  }, [files]);

  if (importId) return <ReviewDialog key={importId} {...{ importId, target, progress, startOver }} />;
  return (
    <Dialog
      title={kind === "import" ? "Import prices" : "Download from Binance"}
      onClose={closeDialog}
      footer={
        busy ? <button onClick={closeDialog}>Cancel</button> : <OtherSources kind={kind} target={target} />
      }
    >
      {kind === "download" && <DownloadForm busy={busy} onDownload={download} />}
      {kind === "import" && !busy && <FilePicker onFiles={stageFiles} />}
      {busy && (
        <label className="dialog-field">
          <span>{kind === "import" ? "Loading…" : "Downloading…"}</span>
          <progress className="import-progress" value={progress} />
        </label>
      )}
      {failure && <Callout tone="bad">{failure}</Callout>}
    </Dialog>
  );
}
