import type { Figure, FiguresBlock } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { Term } from "../ui/Term.tsx";
import { toned } from "./tones.ts";

function FigureList({ figures }: { figures: Figure[] }) {
  return (
    <dl className="figure-list">
      {figures.map(({ label, value, unit, tone, help }, index) => (
        <div key={index}>
          <dt>
            <Term help={help}>{label}</Term>
          </dt>
          <dd style={{ color: tone && `var(--${tone})` }} data-unit={unit}>
            {format(value, unit)}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Figures({ block }: { block: FiguresBlock }) {
  return (
    <div className="figures" style={{ ...toned(block.tone), flexGrow: block.figures.length }}>
      <h3 className="block-title">{block.title}</h3>
      <FigureList figures={block.figures} />
      {block.note && <p className="block-note">{block.note}</p>}
    </div>
  );
}
