import { Tabs } from "@base-ui/react/tabs";
import { useEffect, useRef } from "react";
import { useSize } from "../charts/use-size.ts";
import { ForwardState } from "../seal/ForwardState.tsx";
import { useApp } from "../state/store.ts";
import { useLasting } from "../ui/useLasting.ts";
import { Blocks } from "./Blocks.tsx";
import { Callout } from "./Callout.tsx";
import { Findings } from "./Findings.tsx";
import { NextStep } from "./NextStep.tsx";
import { PickedRow } from "./PickedRow.tsx";
import { useSection } from "./use-section.ts";
import { ZoomTools } from "./ZoomTools.tsx";

export function NodeResults({ id }: { id: string }) {
  const report = useApp((app) => (Object.hasOwn(app.reports, id) ? app.reports[id] : undefined));
  const name = useApp(({ circuit, welcome }) => {
    const type = circuit.nodes.find((node) => node.id === id)?.type;
    return (type === id && welcome.nodeTypes.find((each) => each.type === type)?.title) || id;
  });
  const [frame, { width }] = useSize();
  const body = useRef<HTMLDivElement>(null);
  const { section, setTab, shown, view, fault, pending, extent, actions, choose, jumps, row } = useSection(
    id,
    report,
    width,
  );
  const rerunning = report?.status === "queued" || report?.status === "running";
  const onFirstTab = section === report?.sections?.[0]?.id;
  const hasResults = (report?.status === "ok" || rerunning) && (section || report.forward);

  useEffect(() => {
    body.current?.scrollTo(0, 0);
  }, [shown]);
  const jumped = useRef(0);
  useEffect(() => {
    if (jumped.current === jumps || shown !== section) return;
    jumped.current = jumps;
    body.current?.querySelector(".chart-time-chart")?.scrollIntoView({ block: "nearest" });
  }, [jumps, shown, section]);

  const content = hasResults ? (
    <>
      {onFirstTab && report.forward && <ForwardState id={id} forward={report.forward} />}
      {/* The state above already tells of an outdated commitment, change by change. */}
      {onFirstTab && (
        <Findings findings={report.findings.filter(({ code }) => code !== "commitment-outdated")} />
      )}
      {fault && <Callout tone="bad">{fault.message}</Callout>}
      {view && section && <Blocks key={shown} blocks={view.blocks} actions={actions} />}
    </>
  ) : (
    <NextStep id={id} report={report} />
  );
  const busy = rerunning || pending;
  const faded = useLasting(busy) || undefined;
  const bodyProps = {
    className: "results-body",
    ref: body,
    tabIndex: 0,
    "aria-busy": busy,
    "data-faded": faded,
  };

  return (
    <Tabs.Root className="results-node" ref={frame} value={section ?? null} onValueChange={setTab}>
      <div className="results-head">
        <h2 title={name}>{name}</h2>
        {hasResults && section && (
          <Tabs.List className="results-tabs" aria-label="Sections" activateOnFocus>
            {report.sections?.map((each) => (
              <Tabs.Tab key={each.id} value={each.id}>
                {each.title}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        )}
        {hasResults && (
          <div className="results-tools">
            {view?.choices?.map((choice) => (
              <label key={choice.id}>
                <span className="muted">{choice.label}</span>
                <select value={choice.value} onChange={(event) => choose(choice.id, event.target.value)}>
                  {choice.options.map((option) => (
                    <option key={option} value={option}>
                      {option}
                    </option>
                  ))}
                </select>
              </label>
            ))}
            {extent && <ZoomTools extent={extent} />}
          </div>
        )}
      </div>
      {hasResults && row && <PickedRow {...row} />}
      {hasResults && section ? (
        <Tabs.Panel value={section} {...bodyProps}>
          {content}
        </Tabs.Panel>
      ) : (
        <div {...bodyProps}>{content}</div>
      )}
    </Tabs.Root>
  );
}
