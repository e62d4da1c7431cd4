import { MiniMap, useViewportStore } from "@xyflow/react";
import { useEffect, useEffectEvent } from "react";
import { NODE, placesIn } from "../graph/layout.ts";
import { useApp } from "../state/store.ts";
import { fitView, view } from "./viewport.ts";

const MAP = { width: 132, height: 68 };
const ROOMY_HEIGHT = 340;

/** Keeps the circuit findable: a minimap where there is need or room, and a new fit as nodes come. */
export function Overview() {
  const places = placesIn(useApp((state) => state.circuit));
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const someHidden = useViewportStore(({ transform: [left, top, zoom] }) =>
    places.some(({ x, y }) => {
      const [shownX, shownY] = [left + x * zoom, top + y * zoom];
      return (
        shownX < 0 ||
        shownY < 0 ||
        shownX + NODE.width * zoom > width ||
        shownY + (NODE.height / 2) * zoom > height
      );
    }),
  );
  const bringIntoView = useEffectEvent(() => someHidden && fitView());
  useEffect(() => void bringIntoView(), [places.length]);
  useEffect(() => {
    if (!view.chosen) fitView();
  }, [width, height]);

  if (places.length === 0 || (!someHidden && height < ROOMY_HEIGHT)) return null;
  return <MiniMap pannable zoomable style={MAP} nodeBorderRadius={12} />;
}
