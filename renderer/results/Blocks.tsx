import { memo, useMemo } from "react";
import type { Block } from "#engine/view/blocks";
import { HeatMap } from "../charts/HeatMap.tsx";
import { Plot } from "../charts/Plot.tsx";
import { TimeChart } from "../charts/TimeChart.tsx";
import { Callout } from "./Callout.tsx";
import { Figures } from "./Figures.tsx";
import { extentOf, rowsOf } from "./layout.ts";
import { ExportButton, Table, type TableActions } from "./Table.tsx";
import { Verdict } from "./Verdict.tsx";

export const Blocks = memo(function Blocks({ blocks, actions }: { blocks: Block[]; actions: TableActions }) {
  const extent = useMemo(() => extentOf(blocks), [blocks]);

  function draw(block: Block, key: number) {
    switch (block.kind) {
      case "figures":
        return <Figures key={key} block={block} />;
      case "verdict":
        return <Verdict key={key} block={block} />;
      case "plot":
        return <Plot key={key} block={block} />;
      case "heat-map":
        return <HeatMap key={key} block={block} />;
      case "time-chart":
        return extent && <TimeChart key={key} block={block} extent={extent} />;
      case "table": {
        const Kind = block.exportOnly ? ExportButton : Table;
        return <Kind key={block.id} block={block} actions={actions} />;
      }
      case "text":
        return (
          <Callout key={key} tone={block.tone}>
            {block.text}
          </Callout>
        );
    }
  }

  return rowsOf(blocks).map((row, index) => (
    <div key={index} className="block-row" data-family={row.family}>
      {row.family === "verdict" && row.blocks.length > 1 ? (
        <>
          {draw(row.blocks[0], 0)}
          <div className="verdict-side">{row.blocks.slice(1).map(draw)}</div>
        </>
      ) : (
        row.blocks.map(draw)
      )}
    </div>
  ));
});
