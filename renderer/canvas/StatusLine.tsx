import type { Status } from "./status.ts";

export function StatusLine({ status: { word, Icon, tone } }: { status: Status }) {
  return (
    <span className="status-line" data-status-tone={tone}>
      <Icon />
      {word}
    </span>
  );
}
