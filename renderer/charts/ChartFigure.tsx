import type { ReactNode } from "react";

interface Props {
  block: { kind: string; title: string; note?: string; short?: boolean };
  legend: ReactNode;
  children: ReactNode;
}

/** The frame of any chart: its title and legend above, its note below. */
export function ChartFigure({ block, legend, children }: Props) {
  return (
    <figure className={`chart chart-${block.kind}`} data-short={block.short || undefined}>
      <figcaption>
        <h3 className="block-title">{block.title}</h3>
        {legend}
      </figcaption>
      {children}
      {block.note && <p className="block-note">{block.note}</p>}
    </figure>
  );
}
