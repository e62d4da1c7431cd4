import {
  Activity,
  Anchor,
  Blocks,
  ChartCandlestick,
  ChartPie,
  Columns3,
  Database,
  Dices,
  FlaskConical,
  Footprints,
  Grid3x3,
  ListOrdered,
  type LucideIcon,
  Shuffle,
  SlidersHorizontal,
  Split,
  TrendingUp,
} from "lucide-react";
import { createElement } from "react";
import type { NodeDescription, NodeGroup } from "#nodes/description";

const BY_GROUP: Record<NodeGroup, LucideIcon> = {
  Data: Database,
  Models: ChartCandlestick,
  Validation: FlaskConical,
  "Stress tests": Activity,
};

/** Decoration only: a type that is not here has its group's icon. */
const BY_TYPE = new Map<string, LucideIcon>([
  ["factor", ListOrdered],
  ["buy-and-hold", TrendingUp],
  ["regime", Split],
  ["portfolio", ChartPie],
  ["optimizer", SlidersHorizontal],
  ["walk-forward", Footprints],
  ["forward-test", Anchor],
  ["purged-k-fold", Blocks],
  ["compare", Columns3],

  ["monte-carlo", Dices],
  ["window-matrix", Grid3x3],

  ["noise-control", Shuffle],
]);

export function NodeIcon({ type }: { type: NodeDescription }) {
  return createElement(BY_TYPE.get(type.type) ?? BY_GROUP[type.group]);
}
