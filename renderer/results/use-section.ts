import { useEffect, useMemo, useState } from "react";
import type { Span } from "#engine/market/time";
import type { NodeReport, SectionQuery } from "#host/api/types";
import { resetZoom, useZoom, zoomTo } from "../charts/zoom.ts";
import { host } from "../host.ts";
import { notifyFailure } from "../state/notices.ts";
import { useApp } from "../state/store.ts";
import { saveFile } from "../ui/saveFile.ts";
import { extentOf } from "./layout.ts";
import type { Picked } from "./PickedRow.tsx";
import type { TableActions } from "./Table.tsx";
import { useLatest } from "./use-latest.ts";

const WIDTH_STEP = 200;

/** The open tab of one node: what the host gives for it, and the ways to ask for something else. */
export function useSection(node: string, report: NodeReport | undefined, width: number) {
  const sections = report?.sections;
  const [tab, setTab] = useState<string>();
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const [tables, setTables] = useState<TableActions["queries"]>({});
  // Counts the clicks on rows, each of which is to bring the charts into view.
  const [jumps, setJumps] = useState(0);
  const [picked, setPicked] = useState<{ row: Picked; revision?: string }>();
  const span = useZoom((zoom) => zoom.span) ?? undefined;
  const connected = useApp((app) => app.connection === "open");
  const section = (sections?.find(({ id }) => id === tab) ?? sections?.[0])?.id;

  const query: SectionQuery = { chosen, tables, span, points: Math.ceil(width / WIDTH_STEP) * WIDTH_STEP };
  const { request, answer, fault, pending } = useLatest(
    section && width > 0 && connected && report?.status === "ok"
      ? { section, revision: report.revision, query }
      : null,
    (asked) => host.section(node, asked.section, asked.query),
  );
  const shown = request?.section;
  const extent = useMemo(() => extentOf(answer?.blocks ?? []), [answer]);

  useEffect(() => resetZoom, []);
  useEffect(() => useZoom.subscribe((now, before) => before.span && !now.span && setPicked(undefined)), []);
  useEffect(() => {
    const zoomed = useZoom.getState().span;
    if (zoomed && extent && (zoomed.from >= extent.to || zoomed.to <= extent.from)) resetZoom();
  }, [extent]);

  const actions = useMemo<TableActions>(() => {
    async function showSpan(times: Span, row: Picked, choices?: Record<string, string>) {
      setChosen({ ...chosen, ...choices });
      setPicked({ row, revision: useApp.getState().reports[node]?.revision });
      const zoom = (within: Span) => {
        zoomTo(times, within);
        setJumps((count) => count + 1);
      };
      if (extent) return zoom(extent);
      for (const { id } of useApp.getState().reports[node]?.sections ?? []) {
        const elsewhere = extentOf((await host.section(node, id, { chosen, points: WIDTH_STEP })).blocks);
        if (!elsewhere) continue;
        setTab(id);
        return zoom(elsewhere);
      }
    }
    return {
      queries: tables,
      ask: (id, asked) => setTables({ ...tables, [id]: asked }),
      save: (id) => void (shown && host.exportTable(node, shown, id).then(saveFile, notifyFailure)),
      showSpan: (...asked) => void showSpan(...asked).catch(notifyFailure),
    };
  }, [node, shown, extent, chosen, tables]);

  const choose = (id: string, value: string) => setChosen({ ...chosen, [id]: value });
  const row = span && extent && picked?.revision === report?.revision ? picked?.row : undefined;
  return { row, section, setTab, shown, view: answer, fault, pending, extent, actions, choose, jumps };
}
