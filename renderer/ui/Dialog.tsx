import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import "./Dialog.css";

interface Props {
  title: string;
  onClose: () => void;
  footer?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. Focus starts on an element with `autoFocus`, if there is one. */
export function Dialog({ title, onClose, footer, wide, children }: Props) {
  return (
    <Base.Root open disablePointerDismissal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Popup className={wide ? "dialog wide" : "dialog"}>
          <Base.Title className="dialog-title">{title}</Base.Title>
          <div className="dialog-body" tabIndex={0}>
            {children}
          </div>
          {footer && <div className="dialog-footer">{footer}</div>}
          <Base.Close className="quiet icon dialog-close" aria-label="Close">
            <X />
          </Base.Close>
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
