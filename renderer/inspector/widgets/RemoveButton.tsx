import { X } from "lucide-react";

export function RemoveButton({ what, onClick }: { what: string; onClick: () => void }) {
  return (
    <button className="quiet icon small" aria-label={`Remove ${what}`} title="Remove" onClick={onClick}>
      <X />
    </button>
  );
}
