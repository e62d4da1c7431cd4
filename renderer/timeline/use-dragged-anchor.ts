import { useEffect, useState } from "react";
import { formatTime } from "#engine/view/format";
import { setAnchor } from "../state/actions.ts";
import { useApp } from "../state/store.ts";

/** How long the pointer must rest before a run that is under way is cancelled for it. */
const REST_MS = 80;

/**
 * Where the anchor is held, if it is, and the way to move it. The circuit follows a drag only as far as
 * the seen `edge`. Past it, letting go asks for consent.
 */
export function useDraggedAnchor(edge: number) {
  const [drag, setDrag] = useState<{ at: number; gesture: object } | null>(null);
  const evaluating = useApp((app) => drag !== null && app.evaluating);

  // If every move cancelled the run before it, none would finish until the pointer stopped.
  useEffect(() => {
    if (!drag) return undefined;
    const follow = () => setAnchor(formatTime(Math.min(drag.at, edge)), drag.gesture);
    const timer = setTimeout(follow, evaluating ? REST_MS : 0);
    return () => clearTimeout(timer);
  }, [drag, edge, evaluating]);

  function move(at: number, gesture: object, final: boolean): void {
    setDrag(final ? null : { at, gesture });
    if (final) setAnchor(formatTime(at), gesture);
  }

  return [drag?.at, move] as const;
}
