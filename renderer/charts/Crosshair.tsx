import { fractionOf, percent, type Picture } from "#engine/view/picture";

/** The cursor's line through one point, with that point's place on the axis. */
export function Crosshair({ picture, index, label }: { picture: Picture; index: number; label: string }) {
  const fraction = fractionOf(picture.xRange, picture.x[index]);
  if (fraction < 0 || fraction > 1) return null;
  return (
    <div className="crosshair" style={{ left: percent(fraction) }}>
      <span style={{ translate: percent(fraction > 0.92 ? -1 : -0.5) }}>{label}</span>
    </div>
  );
}
