import { isoTime, parseTime } from "#engine/market/time";
import type { EvaluationReply, NodeReport, Timeline } from "#host/api/types";
import { host, onHost } from "../host.ts";
import { labelled } from "./graph.ts";
import { notifyFailure } from "./notices.ts";
import { useApp } from "./store.ts";

/** The host tells of several nodes in a row, and they are drawn as one. */
const GATHER_MS = 10;
const arrived = new Map<string, NodeReport>();
let arrivedTimeline: Timeline | null | undefined;
let gathering: number | undefined;
let evaluatedCircuit = "";
let latest = 0;
let due = false;

/** An anchor as a person would write it: a date, unless it falls within a day. */
const anchorText = (time: number): string => isoTime(time).replace("T00:00:00.000Z", "");

/** While a node reruns it keeps what it showed, so that nothing flickers. */
function carriedOver(before: NodeReport | undefined, next: NodeReport): NodeReport {
  if (!before || (next.status !== "queued" && next.status !== "running")) return next;
  const { headline, sections, folds, revision, findings, market, params, forward } = before;
  const kept = { headline, sections, folds, revision, findings, market, params, forward };
  return { ...kept, status: next.status, progress: next.progress, secondsLeft: next.secondsLeft };
}

const worded = (id: string, report: NodeReport): NodeReport =>
  report.error
    ? { ...report, error: { ...report.error, message: labelled(report.error.message, id) } }
    : report;

function forgetArrived(): void {
  clearTimeout(gathering);
  gathering = arrivedTimeline = undefined;
  arrived.clear();
}

function accept(reply: EvaluationReply): void {
  const { circuit } = useApp.getState();
  if (reply.outcome === "needs-consent") {
    useApp.setState({ consent: { spend: reply.spend, anchor: circuit.anchor ?? "" } });
  } else if (reply.outcome === "done") {
    const { timeline, evidence, trials, nodes } = reply;
    forgetArrived();
    const reports = Object.fromEntries(Object.entries(nodes).map(([id, report]) => [id, worded(id, report)]));
    const anchored =
      timeline && !circuit.anchor ? { ...circuit, anchor: anchorText(timeline.anchor) } : circuit;
    useApp.setState({ timeline, evidence, trials, reports, consent: null, circuit: anchored });
  }
}

/** Never rejects: a failure is shown to the user. */
export async function evaluate(options: { heavy?: boolean; unseal?: boolean } = {}): Promise<void> {
  const { circuitId, circuit, connection } = useApp.getState();
  due = false;
  if (connection !== "open") return;
  const run = ++latest;
  if (circuitId !== evaluatedCircuit) forgetArrived();
  evaluatedCircuit = circuitId;
  useApp.setState({ evaluating: true, ...(options.unseal && { consent: null }) });
  try {
    const reply = await host.evaluate({ circuitId, circuit, ...options });
    if (run === latest) accept(reply);
  } catch (error) {
    if (run === latest) notifyFailure(error);
  }
  if (run === latest) useApp.setState({ evaluating: false });
}

/** A gesture may make several edits. The states between them are not run, and so never count as trials. */
export function evaluateAfterThisGesture(): void {
  due = true;
  queueMicrotask(() => {
    if (due) void evaluate();
  });
}

/** Puts the anchor back where its move began, or as near as spends nothing. */
export function refuseConsent(): void {
  const { consent, circuit, timeline, past } = useApp.getState();
  if (!consent) return;
  const { safeAnchor } = consent.spend;
  const anchor = Math.min(timeline?.anchor ?? safeAnchor, safeAnchor);
  const before = past.at(-1);
  const onlyTheAnchorMoved =
    before?.nodes === circuit.nodes &&
    before.edges === circuit.edges &&
    before.anchor !== circuit.anchor &&
    parseTime(before.anchor ?? "") <= safeAnchor;
  useApp.setState(
    onlyTheAnchorMoved
      ? { consent: null, circuit: before, past: past.slice(0, -1) }
      : { consent: null, circuit: { ...circuit, anchor: anchorText(anchor) } },
  );
  void evaluate();
}

function showArrived(): void {
  const { reports, trials, timeline } = useApp.getState();
  const counted = [...arrived.values()].flatMap((report) => report.trials ?? []);
  const fresh = [...arrived].map(([id, report]) => [id, carriedOver(reports[id], report)]);
  useApp.setState({
    timeline: arrivedTimeline === undefined ? timeline : arrivedTimeline,
    reports: { ...reports, ...Object.fromEntries(fresh) },
    trials: counted.length > 0 ? Math.max(...counted) : trials,
  });
  forgetArrived();
}

onHost("evaluationStarted", (timeline) => {
  arrivedTimeline = timeline;
  gathering ??= setTimeout(showArrived, GATHER_MS);
});
onHost("nodeChanged", (id, report) => {
  gathering ??= setTimeout(showArrived, GATHER_MS);
  arrived.set(id, worded(id, report));
});
