import type { Cell, TableBlock, Unit } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { cssColour, faded } from "../charts/colours.ts";

const placesOf = (text: string): number => /\.(\d+)$/.exec(text)?.[1].length ?? 0;

/** Writes numbers with as many decimals as the others in their column, so that the points line up. */
export function columnWriter(cells: Cell[], unit: Unit): (cell: Cell) => string {
  const sizes = cells.flatMap((cell) =>
    typeof cell === "number" && cell && Number.isFinite(cell) ? Math.abs(cell) : [],
  );
  const needed = Math.max(0, ...sizes.map((size) => placesOf(format(size, "number"))));
  // The smallest keeps five significant digits.
  const places = Math.min(needed, Math.max(2, 4 - Math.floor(Math.log10(Math.min(...sizes)))));
  return (cell) => {
    if (unit === "share") return format(cell, unit).replace(/^([^.]+)%$/, "$1.0%");
    if (
      unit !== "number" ||
      typeof cell !== "number" ||
      !Number.isFinite(cell) ||
      !(places > 0 && places <= 10)
    )
      return format(cell, unit);
    const [whole, fraction] = Math.abs(cell).toFixed(places).split(".");
    return `${cell < 0 ? "−" : ""}${format(Number(whole), "count")}.${fraction}`;
  };
}

/** Tints by sign and size. Columns of one unit share a scale, as the months of a year should. */
export function tinter({ columns, rows }: TableBlock) {
  const largest = new Map<string, number>();
  for (const { cells } of rows)
    cells.forEach((cell, index) => {
      const { shaded, unit } = columns[index];
      if (shaded && typeof cell === "number" && Number.isFinite(cell))
        largest.set(unit, Math.max(largest.get(unit) ?? 0, Math.abs(cell)));
    });
  return (cell: Cell, index: number) => {
    const { shaded, unit } = columns[index];
    if (!shaded || typeof cell !== "number" || !cell) return undefined;
    const strength = Math.sqrt(Math.abs(cell) / (largest.get(unit) ?? 1));
    return faded(cssColour(cell > 0 ? "good" : "bad"), 0.3 * strength);
  };
}
