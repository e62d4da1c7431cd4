import { memo } from "react";
import type { Span } from "#engine/market/time";
import type { FoldSpans } from "#engine/view/blocks";
import { formatTime, plural } from "#engine/view/format";
import { placed } from "./SealStrip.tsx";

export const FoldBars = memo(function FoldBars({ folds, ...whole }: { folds: FoldSpans[] } & Span) {
  return (
    <div
      className="timeline-folds"
      role="img"
      aria-label={`${plural(folds.length, "fold")}, as train and test bars`}
      style={{ gap: folds.length > 12 ? 0 : undefined }}
    >
      {folds.map(({ train, test, dropped }, fold) => (
        <div key={fold}>
          {Object.entries({ train, test: [test], dropped }).flatMap(([part, spans]) =>
            spans.map((span, index) => (
              <i
                key={part + index}
                data-part={part}
                title={`Fold ${fold + 1}, ${part}: ${formatTime(span.from)} up to ${formatTime(span.to)}`}
                style={placed(whole, span)}
              />
            )),
          )}
        </div>
      ))}
    </div>
  );
});
