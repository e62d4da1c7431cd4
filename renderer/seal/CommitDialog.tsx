import type { SubmitEvent } from "react";
import { Problem } from "#engine/problem";
import { CRITERIA, CRITERION_NAMES } from "#engine/view/criteria";
import { format } from "#engine/view/format";
import type { Criteria } from "#nodes/holdout";
import { host } from "../host.ts";
import { Callout } from "../results/Callout.tsx";
import { closeDialog, evaluate, select, updateSettings } from "../state/actions.ts";
import { saveNow } from "../state/session.ts";
import { useApp } from "../state/store.ts";
import { Dialog } from "../ui/Dialog.tsx";
import type { Forward } from "./forward-node.ts";
import { Frozen } from "./Frozen.tsx";
import { useAction } from "./use-action.ts";

const rescaled = (value: number, factor: number): number => Number((value * factor).toPrecision(12));

function CriterionField({ name, criteria }: { name: keyof Criteria; criteria: Criteria }) {
  const { title, unit } = CRITERIA[name];
  const limit = criteria[name];
  const drawdown = name === "maxDrawdown";
  const required = drawdown || name === "minSharpe";
  const shown = limit === undefined ? undefined : rescaled(limit, unit === "share" ? 100 : 1);
  return (
    <label className="dialog-field">
      <span>{unit === "share" ? `${title} (%)` : title}</span>
      <input
        name={name}
        type="number"
        required={required}
        placeholder={required ? undefined : "Not required"}
        step={unit === "count" ? 1 : "any"}
        min={drawdown || unit === "count" ? 0 : undefined}
        max={drawdown ? 100 : undefined}
        defaultValue={drawdown ? Math.abs(shown ?? 0) : shown}
      />
    </label>
  );
}

function settingsFrom(form: HTMLFormElement) {
  const text = (name: string) => (form.elements.namedItem(name) as HTMLInputElement).value.trim();
  const limits = CRITERION_NAMES.filter((name) => text(name) !== "").map((name) => [
    name,
    rescaled(Number(text(name)), CRITERIA[name].unit === "share" ? 0.01 : 1),
  ]);
  return { hypothesis: text("hypothesis"), criteria: Object.fromEntries(limits) };
}

export function CommitDialog({ node, forward }: { node: string; forward: Forward }) {
  const { draft, outlook } = forward;
  const { busy, failure, run } = useAction();
  const evaluating = useApp((app) => app.evaluating && app.reports[node]?.status !== "ok");

  function commit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const settings = settingsFrom(event.currentTarget);
    run(async () => {
      if (!settings.hypothesis) throw new Problem("hypothesis", "State your hypothesis first.");
      updateSettings(node, settings);
      await evaluate();
      // A commitment must never outlive the circuit that it was made in.
      await saveNow();
      await host.commit(node);
      await evaluate();
      closeDialog();
      select([node]);
    });
  }

  return (
    <Dialog
      wide
      title="Commit to this circuit"
      onClose={closeDialog}
      footer={
        <>
          <button onClick={closeDialog}>Cancel</button>
          <button className="primary" form="commit-form" disabled={busy || evaluating}>
            Commit
          </button>
        </>
      }
    >
      <div className="dialog-columns">
        <form id="commit-form" className="dialog-stack" onSubmit={commit}>
          <h3>Say first what you expect</h3>
          <label className="dialog-field">
            <span>Hypothesis</span>
            <textarea
              name="hypothesis"
              rows={3}
              required
              autoFocus
              defaultValue={draft.hypothesis}
              placeholder="Why should this rule earn money on dates that it has never met?"
            />
          </label>
          <h3>It passes if</h3>
          <div className="dialog-fields">
            {CRITERION_NAMES.map((name) => (
              <CriterionField key={name} name={name} criteria={draft.criteria} />
            ))}
          </div>
          <Callout tone={outlook.power < 0.8 ? "warning" : undefined}>
            {outlook.bars === 0
              ? "There is no bar past the anchor yet. You can commit now, and reveal once you have imported newer bars."
              : `On ${format(outlook.years, "ratio")} years of holdout, a true Sharpe of 1 passes a 5% test ${format(outlook.power, "share")} of the time. A rule with no edge often ends above 0 too, so a pass alone proves little.`}
          </Callout>
        </form>
        <Frozen forward={forward} />
      </div>
      {failure && <Callout tone="bad">{failure}</Callout>}
    </Dialog>
  );
}
