import { useState } from "react";
import { toFault } from "#engine/problem";

/** Runs a dialog's slow act, and keeps whether it is under way and why it failed. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  function run(action: () => Promise<void>): void {
    setBusy(true);
    setFailure(undefined);
    void action()
      .catch((error) => setFailure(toFault(error).message))
      .finally(() => setBusy(false));
  }

  return { busy, failure, run, forgetFailure: () => setFailure(undefined) };
}
