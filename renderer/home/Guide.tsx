import { useState } from "react";
import { select } from "../state/actions.ts";
import { setPreference, usePreferences } from "../state/preferences.ts";
import { useApp } from "../state/store.ts";
import "./home.css";

/** Each step selects the node that it speaks of, where the circuit has one. */
const STEPS = [
  {
    title: "Is it real, or only fitted?",
    text: "A circuit runs as you edit it. The hatched end of the timeline is the holdout: no node can read past the anchor.",
  },
  {
    type: "strategy",
    title: "Write a rule",
    text: "Choose a preset or type your own formula, and press Enter. Every variant that you run is counted as a trial.",
  },
  {
    type: "walk-forward",
    title: "Trust the blue figures",
    text: "Amber is in-sample: fitted, so it flatters. Blue is out-of-sample: each fold is tested on bars that it had not seen.",
  },
  {
    type: "forward-test",
    title: "Commit, then reveal",
    text: "Commit freezes the rule and what would count as a pass. Reveal opens the holdout, and only the first look is clean.",
  },
  {
    type: "data",
    title: "Bring your own prices",
    text: "Drop a file on the Data node. Press A to add a node, or click Anchorfold at the top for templates.",
  },
];

export function Guide() {
  const { guideDone } = usePreferences();
  const [at, setAt] = useState(0);
  if (guideDone) return null;

  function goTo(step: number) {
    if (step === STEPS.length) setPreference("guideDone", true);
    const node = useApp.getState().circuit.nodes.find(({ type }) => type === STEPS[step]?.type);
    if (node) select([node.id]);
    setAt(step % STEPS.length);
  }

  const last = at === STEPS.length - 1;
  return (
    <section className="guide" aria-label="First-run guide">
      <div aria-live="polite">
        <strong>{STEPS[at].title}</strong>
        <p>{STEPS[at].text}</p>
      </div>
      <div className="guide-steps">
        <small className="muted">
          {at + 1} of {STEPS.length}
        </small>
        {!last && (
          <button className="quiet small" onClick={() => goTo(STEPS.length)}>
            Skip
          </button>
        )}
        <button className="primary small" onClick={() => goTo(at + 1)}>
          {last ? "Done" : "Next"}
        </button>
      </div>
    </section>
  );
}
