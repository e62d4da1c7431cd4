import { ArrowUp, Plus } from "lucide-react";
import { useState } from "react";
import { asList, asRecord, patched, type Settings } from "../../graph/settings.ts";
import { type FieldProps, useSurroundings } from "../field.ts";
import { FormulaField } from "../formula/FormulaField.tsx";
import { InputField, ValueField } from "./plain.tsx";
import { RemoveButton } from "./RemoveButton.tsx";

export function RoutesField({ value, onChange }: FieldProps) {
  const { models } = useSurroundings();
  const routes = asList(value).map(asRecord);
  // A new route joins the settings only once it has a condition.
  const [unfinished, setUnfinished] = useState<Settings>();
  const shown = unfinished ? [...routes, unfinished] : routes;

  function replace(next: Settings[]) {
    const last = next.at(-1);
    const waiting = last && last.when === undefined ? last : undefined;
    setUnfinished(waiting);
    onChange(waiting ? next.slice(0, -1) : next);
  }

  const field = (at: number, name: string, label: string) => ({
    label: `${label} of route ${at + 1}`,
    value: shown[at][name],
    onChange: (next: unknown) => replace(shown.with(at, patched(shown[at], { [name]: next }))),
  });
  const unrouted = models.find((id) => !routes.some(({ model }) => model === id)) ?? "cash";
  return (
    <>
      {shown.map((route, at) => (
        <div key={at} className="route">
          <span className="muted">{at === 0 ? "When" : "Else if"}</span>
          <FormulaField
            {...field(at, "when", "Condition")}
            schema={{ type: "string", placeholder: "close > sma(close, 200)" }}
          />
          <RemoveButton what={`route ${at + 1}`} onClick={() => replace(shown.toSpliced(at, 1))} />
          <span className="muted">hold</span>
          <div className="route-target">
            <InputField {...field(at, "model", "Model")} schema={{ default: "cash" }} />
            <ValueField {...field(at, "name", "Name")} schema={{ type: "string", placeholder: "bull" }} />
          </div>
          {at > 0 && at < routes.length && (
            <button
              className="quiet icon small"
              aria-label={`Move route ${at + 1} up`}
              onClick={() => replace(shown.toSpliced(at - 1, 2, route, shown[at - 1]))}
            >
              <ArrowUp />
            </button>
          )}
        </div>
      ))}
      {!unfinished && (
        <button className="quiet small add" onClick={() => setUnfinished({ model: unrouted })}>
          <Plus />
          Add route
        </button>
      )}
    </>
  );
}
