import { useEffect, useState } from "react";

const NOTICEABLE_MS = 400;

/** Whether something has gone on for a while. Most runs end sooner, and so cost no flicker and no drawing. */
export function useLasting(going: boolean): boolean {
  const [lasted, setLasted] = useState(false);
  if (lasted && !going) setLasted(false);
  useEffect(() => {
    if (!going) return undefined;
    const timer = setTimeout(setLasted, NOTICEABLE_MS, true);
    return () => clearTimeout(timer);
  }, [going]);
  return lasted && going;
}
