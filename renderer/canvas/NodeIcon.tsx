import {
  Activity,
  Anchor,
  Blocks,
  ChartCandlestick,
  ChartPie,
  Coins,
  Columns3,
  Database,
  Dices,
  FlaskConical,
  Footprints,
  Grid3x3,
  ListOrdered,
  type LucideIcon,
  Rewind,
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
  ["costs", Coins],
  ["monte-carlo", Dices],
  ["matrix", Grid3x3],
  ["rewind", Rewind],
  ["noise", Shuffle],
]);

export function NodeIcon({ type }: { type: NodeDescription }) {
  return createElement(BY_TYPE.get(type.type) ?? BY_GROUP[type.group]);
}
