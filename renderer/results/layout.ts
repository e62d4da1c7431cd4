import type { Span } from "#engine/market/time";
import type { Block } from "#engine/view/blocks";

type Family = "figures" | "charts" | "exports" | "alone";

function familyOf(block: Block): Family {
  if (block.kind === "figures") return "figures";
  if (block.kind === "plot" || block.kind === "heat-map") return "charts";
  return block.kind === "table" && block.exportOnly ? "exports" : "alone";
}

/** Gathers neighbouring blocks that may stand side by side. */
export function rowsOf(blocks: Block[]): { family: Family; blocks: Block[] }[] {
  const rows: ReturnType<typeof rowsOf> = [];
  for (const block of blocks) {
    const [family, last] = [familyOf(block), rows.at(-1)];
    if (family !== "alone" && last?.family === family) last.blocks.push(block);
    else rows.push({ family, blocks: [block] });
  }
  return rows;
}

/** The times that all the time charts together cover before zooming. Null where there are none. */
export function extentOf(blocks: Block[]): Span | null {
  const ends = blocks.flatMap((block) => {
    if (block.kind !== "time-chart") return [];
    return block.extent ? [block.extent.from, block.extent.to] : [block.time[0], block.time.at(-1) ?? NaN];
  });
  const known = ends.filter(Number.isFinite);
  if (known.length === 0) return null;
  const [from, to] = [Math.min(...known), Math.max(...known)];
  return { from, to: Math.max(to, from + 60_000) };
}
