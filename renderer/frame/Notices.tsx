import { X } from "lucide-react";
import { dismiss } from "../state/notices.ts";
import { useApp } from "../state/store.ts";

export function Notices() {
  const notices = useApp((state) => state.notices);
  return (
    <div className="notices" role="status" aria-live="polite">
      {notices.map(({ id, message, tone }) => (
        <div key={id} className="toast" data-toast={tone}>
          <p>{message}</p>
          <button className="quiet icon small" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
