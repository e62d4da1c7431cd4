import type { Span } from "#engine/market/time";
import type { Block } from "#engine/view/blocks";

type Family = "figures" | "charts" | "exports" | "verdict" | "alone";

function familyOf(block: Block): Family {
  if (block.kind === "figures" || block.kind === "verdict") return block.kind;
  if (block.kind === "plot" || block.kind === "heat-map") return "charts";
  return block.kind === "table" && block.exportOnly ? "exports" : "alone";
}

/** A verdict keeps the figures and then the curves that follow it at its side. */
const backsVerdict = (block: Block, before: Block[]): boolean =>
  block.kind === "time-chart" || (block.kind === "figures" && before.length === 1);

/** Gathers neighbouring blocks that may stand side by side. */
export function rowsOf(blocks: Block[]): { family: Family; blocks: Block[] }[] {
  const rows: ReturnType<typeof rowsOf> = [];
  for (const block of blocks) {
    const [family, last] = [familyOf(block), rows.at(-1)];
    const joins =
      last?.family === "verdict"
        ? backsVerdict(block, last.blocks)
        : family !== "alone" && last?.family === family;
    if (last && joins) last.blocks.push(block);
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
