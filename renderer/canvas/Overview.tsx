import { MiniMap, useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent } from "react";
import { NODE } from "../graph/layout.ts";
import { useApp } from "../state/store.ts";
import { fitView, view } from "./viewport.ts";

const MAP = { width: 132, height: 68 };
const ROOMY_HEIGHT = 340;

/** Keeps the circuit findable: a minimap where there is need or room, and a new fit as nodes come. */
export function Overview() {
  const nodes = useApp((state) => state.circuit.nodes);
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const someHidden = useViewportStore(({ transform: [left, top, zoom] }) =>
    nodes.some(({ position: { x, y } = { x: 0, y: 0 } }) => {
      const [shownX, shownY] = [left + x * zoom, top + y * zoom];
      return (
        shownX < 0 || shownY < 0 || shownX + NODE.width * zoom > width || shownY + NODE.height * zoom > height
      );
    }),
  );
  const bringIntoView = useEffectEvent(() => someHidden && fitView());
  useEffect(() => void bringIntoView(), [nodes.length]);
  useEffect(() => {
    if (!view.chosen) fitView();
  }, [width, height]);

  if (nodes.length === 0 || (!someHidden && height < ROOMY_HEIGHT)) return null;
  return <MiniMap pannable zoomable style={MAP} nodeBorderRadius={12} />;
}
