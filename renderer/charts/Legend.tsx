import type { ReactNode } from "react";
import type { Cell } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { type Picture, tokensOf } from "#engine/view/picture";
import { cssColour } from "./colours.ts";
import { MARKS } from "./paint.ts";

const MOST_LINES = 24;

/** One entry of a legend: a swatch of some look, a label and maybe a value. */
export function Key(props: { look: string; token: string; label: string; children?: ReactNode }) {
  return (
    <li>
      <i className={`swatch swatch-${props.look}`} style={{ color: cssColour(props.token) }} />
      {props.label}
      {props.children !== undefined && <b>{props.children}</b>}
    </li>
  );
}

/** Names all that is drawn, with the values at `index`. With none, the values are the last in view. */
export function Legend({ picture, index }: { picture: Picture; index: number | null }) {
  const { x, xRange, unit, lines, band, candles, marks = [], shades = [], rules = [] } = picture;
  const shown = (value: Cell | undefined) => format(value ?? null, unit);
  const read = (values: Float64Array) =>
    shown(
      index === null
        ? values.findLast((value, at) => x[at] <= xRange.to && !Number.isNaN(value))
        : values[index],
    );
  const [lineTokens, shadeTokens] = [tokensOf(lines), tokensOf(shades)];
  const valued = index !== null || picture.lastValues;
  return (
    <ul className="legend">
      {candles &&
        (["open", "high", "low", "close"] as const).map((part) => (
          <li key={part}>
            {part[0].toUpperCase()}
            <b>{read(candles[part])}</b>
          </li>
        ))}
      {lines.slice(0, MOST_LINES).map((line, at) => (
        <Key key={at} look={line.style ?? "line"} token={lineTokens[at]} label={line.label}>
          {valued ? read(line.values) : undefined}
        </Key>
      ))}
      {lines.length > MOST_LINES && <li>and {lines.length - MOST_LINES} more</li>}
      {band && (
        <Key look="shade" token="text-muted" label={band.label}>
          {valued ? `${read(band.low)} to ${read(band.high)}` : undefined}
        </Key>
      )}
      {shades.map(({ label }, at) => (
        <Key key={at} look="shade" token={shadeTokens[at]} label={label} />
      ))}
      {rules.map(({ label, tone }, at) => (
        <Key key={at} look="dashed" token={tone ?? "text-muted"} label={label} />
      ))}
      {Object.entries(MARKS)
        .filter(([kind]) => marks.some((mark) => mark.kind === kind))
        .map(([kind, { label, token, path }]) => (
          <li key={kind}>
            <svg viewBox="-6 -6 12 12" width="11" height="11" aria-hidden>
              <path d={path} fill={cssColour(token)} />
            </svg>
            {label}
          </li>
        ))}
    </ul>
  );
}
