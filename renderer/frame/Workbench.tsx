import { Maximize2, Minimize2 } from "lucide-react";
import { useState } from "react";
import { Canvas } from "../canvas/Canvas.tsx";
import { CommandButton } from "../commands/CommandButton.tsx";
import { Inspector } from "../inspector/Inspector.tsx";
import { ResultsPanel } from "../results/ResultsPanel.tsx";
import { preferences, setPreference } from "../state/preferences.ts";
import { useApp } from "../state/store.ts";
import { Contained } from "./Contained.tsx";
import { Splitter } from "./Splitter.tsx";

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

function useSize(name: "inspectorWidth" | "canvasShare", usual: number) {
  const [value, setValue] = useState(preferences()[name] ?? usual);
  function onChange(size: number, final: boolean) {
    setValue(size);
    if (final) setPreference(name, size);
  }
  return { value, onChange };
}

export function Workbench() {
  const maximised = useApp((state) => state.resultsMaximised);
  const width = useSize("inspectorWidth", innerWidth < 1440 ? 320 : 360);
  const share = useSize("canvasShare", 35);
  return (
    <div className="workbench" style={{ gridTemplateColumns: `minmax(0, 1fr) 1px ${width.value}px` }}>
      <div className="stack" data-maximised={maximised || undefined}>
        <div className="canvas-pane" style={{ height: `${share.value}%` }} inert={maximised}>
          {CANVAS}
        </div>
        <Splitter
          {...share}
          label="Height of the canvas"
          orientation="horizontal"
          limits={[20, 85]}
          valueAt={({ clientY }, { top, height }) => (100 * (clientY - top)) / height}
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
