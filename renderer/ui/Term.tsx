import { memo, type ReactNode } from "react";
import { Hint } from "./Hint.tsx";

/** A term that explains itself on hover and focus. With no `help` it is plain text. */
export const Term = memo(function Term({ help, children }: { help?: string; children: ReactNode }) {
  if (!help) return children;
  return (
    <Hint text={help}>
      <span className="term" tabIndex={0} aria-description={help}>
        {children}
      </span>
    </Hint>
  );
});
