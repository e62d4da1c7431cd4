import { Tooltip } from "@base-ui/react/tooltip";
import type { ReactElement, ReactNode } from "react";
import "./Hint.css";

/** Shows `text` while its one child is hovered or focused. */
export function Hint({
  text,
  side,
  children,
}: {
  text: ReactNode;
  side?: "right" | "left";
  children: ReactElement;
}) {
  return (
    <Tooltip.Root disableHoverablePopup>
      <Tooltip.Trigger delay={350} render={children} />
      <Tooltip.Portal>
        <Tooltip.Positioner side={side} sideOffset={6} className="hint-place">
          <Tooltip.Popup className="hint" role="tooltip">
            {text}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}
