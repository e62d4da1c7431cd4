import { Maximize2, Minimize2 } from "lucide-react";
import { useState } from "react";
import { Canvas } from "../canvas/Canvas.tsx";
import { CommandButton } from "../commands/CommandButton.tsx";
import { heightOf, placesIn } from "../graph/layout.ts";
import { Inspector } from "../inspector/Inspector.tsx";
import { ResultsPanel } from "../results/ResultsPanel.tsx";
import { preferences, setPreference } from "../state/preferences.ts";
import { useApp } from "../state/store.ts";
import { Contained } from "./Contained.tsx";
import { Splitter } from "./Splitter.tsx";

const CANVAS_MARGINS = 64;

// Made once, so that dragging a splitter does not draw them again.
const CANVAS = (
  <Contained>
    <Canvas />
  </Contained>
);
const RESULTS = (
  <Contained>
    <ResultsPanel />
  </Contained>
);
const INSPECTOR = (
  <Contained>
    <Inspector />
  </Contained>
);

function useSize(name: "inspectorWidth" | "canvasHeight", usual: number) {
  const [chosen, setChosen] = useState(preferences()[name]);
  function onChange(size: number, final: boolean) {
    setChosen(size);
    if (final) setPreference(name, size);
  }
  return { value: chosen ?? usual, onChange };
}

/** Until the user sizes it, the canvas grows with the circuit, so that its nodes stay legible. */
function useRoomForCircuit(): number {
  const circuit = useApp((state) => state.circuit);
  const count = placesIn(circuit).length;
  // Measured as nodes come and go, and not as they move, which would pull the canvas from under a drag.
  const [measured, setMeasured] = useState({ count: -1, height: 0 });
  if (measured.count !== count) setMeasured({ count, height: heightOf(circuit) });
  return Math.round(
    Math.min(0.46 * innerHeight, Math.max(0.27 * innerHeight, 0.85 * measured.height + CANVAS_MARGINS)),
  );
}

export function Workbench() {
  const maximised = useApp((state) => state.resultsMaximised);
  const width = useSize("inspectorWidth", innerWidth < 1440 ? 320 : 360);
  const height = useSize("canvasHeight", useRoomForCircuit());
  return (
    <div className="workbench" style={{ gridTemplateColumns: `minmax(0, 1fr) 1px ${width.value}px` }}>
      <div className="stack" data-maximised={maximised || undefined}>
        <div className="canvas-pane" style={{ height: height.value }} inert={maximised}>
          {CANVAS}
        </div>
        <Splitter
          {...height}
          label="Height of the canvas"
          orientation="horizontal"
          limits={[130, Math.max(130, innerHeight - 260)]}
          valueAt={({ clientY }, { top }) => clientY - top}
        />
        <div className="results-pane">
          {RESULTS}
          <div className="maximise">
            <CommandButton id="maximise" Icon={maximised ? Minimize2 : Maximize2} small />
          </div>
        </div>
      </div>
      <Splitter
        {...width}
        label="Width of the inspector"
        orientation="vertical"
        limits={[280, 640]}
        valueAt={({ clientX }, { right }) => right - clientX}
      />
      {INSPECTOR}
    </div>
  );
}
