import { useState } from "react";
import type { Params } from "#engine/formula/syntax";
import { toFault } from "#engine/problem";
import { countCandidates } from "#engine/search/ranges";
import { format, plural } from "#engine/view/format";
import { asRecord, asText, patched, type Settings } from "../../graph/settings.ts";
import { type FieldProps, settingOf, useSurroundings } from "../field.ts";
import { rangeText, readRange } from "../range-text.ts";
import { RemoveButton } from "./RemoveButton.tsx";

const UNTOUCHED = new Map<string, string>();

function preview(stored: Settings, typed: Map<string, string>, where: string, params: Params) {
  let ranges: Settings | undefined;
  try {
    ranges = patched(
      stored,
      Object.fromEntries([...typed].map(([name, text]) => [name, readRange(name, text, params[name])])),
    );
    return {
      ranges,
      count: countCandidates(ranges, where, params),
    };
  } catch (error) {
    return { ranges, refusal: toFault(error).message };
  }
}

/** All the ranges are applied together, after their count has been seen: each candidate is a trial. */
export function RangesField({ value, onChange }: FieldProps) {
  const around = useSurroundings();
  const { modelParams } = around;
  const stored = asRecord(value);
  const [typed, setTyped] = useState(UNTOUCHED);
  const names = Object.keys({ ...modelParams, ...stored });
  const { ranges, count, refusal } = preview(
    stored,
    typed,
    asText(settingOf(around, "constraint")),
    modelParams,
  );

  const budget = Number(settingOf(around, "budget"));

  function apply() {
    if (!ranges || typed.size === 0) return;
    setTyped(UNTOUCHED);
    onChange(ranges);
  }

  if (names.length === 0)
    return <small className="muted">Wire in a model that has parameters, and they are listed here.</small>;
  return (
    <div
      className="ranges"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || apply()}
    >
      {names.map((name) => (
        <div key={name} className="range-row">
          <code title={name}>{name}</code>
          <input
            aria-label={`Range of ${name}`}
            spellCheck={false}
            placeholder={`fixed at ${modelParams[name]}`}
            value={typed.get(name) ?? rangeText(Object.hasOwn(stored, name) ? stored[name] : undefined)}
            onChange={(event) => setTyped(new Map(typed).set(name, event.target.value))}
            onKeyDown={({ key }) => (key === "Enter" ? apply() : key === "Escape" && setTyped(UNTOUCHED))}
          />
          {!Object.hasOwn(modelParams, name) && (
            <RemoveButton
              what={`the range of ${name}`}
              onClick={() => onChange(patched(stored, { [name]: undefined }))}
            />
          )}
        </div>
      ))}
      <small className="muted">A list: 5, 10, 20. A range: 10 to 100 step 10.</small>
      <div className="range-count" aria-live="polite">
        {count === undefined ? (
          <p className="field-error">{refusal}</p>
        ) : (
          <strong>
            {budget < count && `A sample of ${format(budget, "count")} out of `}
            {plural(count, "candidate")}
          </strong>
        )}
        {typed.size > 0 && count !== undefined && (
          <button className="primary small" onClick={apply}>
            Search
          </button>
        )}
      </div>
    </div>
  );
}
