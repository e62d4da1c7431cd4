import { ChevronDown, ChevronUp } from "lucide-react";

/** The row of a table that the charts are zoomed to, and the ways to its neighbours. */
export interface Picked {
  cells: { label: string; text: string }[];
  previous?: () => void;
  next?: () => void;
}

/** Keeps a row in sight while its table is scrolled away for the chart. */
export function PickedRow({ cells, previous, next }: Picked) {
  return (
    <div className="picked-row">
      <p>
        {cells.map(({ label, text }, at) => (
          <span key={at}>
            <span className="muted">{label}</span> {text}
          </span>
        ))}
      </p>
      <button
        className="quiet icon small"
        aria-label="Row above"
        title="Row above"
        disabled={!previous}
        onClick={previous}
      >
        <ChevronUp />
      </button>
      <button
        className="quiet icon small"
        aria-label="Row below"
        title="Row below"
        disabled={!next}
        onClick={next}
      >
        <ChevronDown />
      </button>
    </div>
  );
}
