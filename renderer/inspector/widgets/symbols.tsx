import { useState } from "react";
import { plural } from "#engine/view/format";
import { asList, asRecord, asText, patched } from "../../graph/settings.ts";
import { type FieldProps, useSurroundings } from "../field.ts";
import { ValueField } from "./plain.tsx";

const MOST_LISTED = 12;

/** The chosen names first, then the others that match what is typed, with a box to type in where they are many. */
function useShortList(all: string[], chosen: string[]) {
  const [query, setQuery] = useState("");
  const names = [...new Set([...all, ...chosen])];
  if (names.length <= MOST_LISTED) return { shown: names };
  const others = names.filter(
    (name) => !chosen.includes(name) && name.toLowerCase().includes(query.toLowerCase()),
  );
  const search = (
    <input
      type="search"
      aria-label="Find a symbol"
      placeholder={`Find among ${plural(names.length, "symbol")}`}
      value={query}
      onChange={(event) => setQuery(event.target.value)}
    />
  );
  return { shown: [...chosen, ...others.slice(0, MOST_LISTED)], search };
}

export function SymbolsField({ label, schema, value, onChange }: FieldProps) {
  const chosen = asList(value).map(asText);
  const { shown, search } = useShortList(useSurroundings().symbols, chosen);
  function toggle(symbol: string) {
    const next = chosen.includes(symbol) ? chosen.filter((each) => each !== symbol) : [...chosen, symbol];
    onChange(next.length > 0 ? next : undefined);
  }
  if (!search && shown.length < 2 && chosen.length === 0)
    return <small className="muted">For markets with several symbols.</small>;
  return (
    <>
      {" "}
      {search}{" "}
      <div className="symbol-chips" role="group" aria-label={label}>
        {shown.map((symbol) => (
          <button
            key={symbol}
            className="small"
            aria-pressed={chosen.includes(symbol)}
            onClick={() => toggle(symbol)}
          >
            {symbol}
          </button>
        ))}
        {schema.maxItems && <small className="muted">{chosen.join(" against ")}</small>}
      </div>
    </>
  );
}

export function WeightsField({ schema, value, onChange }: FieldProps) {
  const { symbols, models } = useSurroundings();
  const weights = asRecord(value);
  const { shown, search } = useShortList(
    schema.widget === "input-weights" ? models : symbols,
    Object.keys(weights),
  );
  function weigh(name: string, weight: unknown) {
    const next = patched(weights, { [name]: weight });
    onChange(Object.keys(next).length > 0 ? next : undefined);
  }
  if (shown.length === 0 && !search) return <small className="muted">Wire in what is to be weighted.</small>;
  return (
    <>
      {search}
      {shown.map((name) => (
        <div key={name} className="field">
          <span className="field-label">{name}</span>
          <ValueField
            label={`Weight of ${name}`}
            schema={{ type: "number" }}
            value={Object.hasOwn(weights, name) ? weights[name] : undefined}
            onChange={(weight) => weigh(name, weight)}
          />
        </div>
      ))}
    </>
  );
}
