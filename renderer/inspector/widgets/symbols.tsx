import { useState } from "react";
import { format, plural } from "#engine/view/format";
import { asList, asRecord, asText, patched } from "../../graph/settings.ts";
import { type FieldProps, useSurroundings } from "../field.ts";
import { ChoiceField, ValueField } from "./plain.tsx";

const MOST_LISTED = 12;

/** The chosen names first, then the others that match what is typed, with a box to type in where they are many. */
function useShortList(all: string[], chosen: string[], onEnter?: (first: string) => void) {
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
      onKeyDown={({ key }) => {
        if (key !== "Enter" || !onEnter || !query || others.length === 0) return;
        onEnter(others.find((name) => name.toLowerCase() === query.toLowerCase()) ?? others[0]);
        setQuery("");
      }}
    />
  );
  const more = others.length > MOST_LISTED && (
    <small className="muted">and {format(others.length - MOST_LISTED, "count")} more</small>
  );
  return { shown: [...chosen, ...others.slice(0, MOST_LISTED)], search, more };
}

export function SymbolField(props: FieldProps) {
  const { symbols } = useSurroundings();
  return <ChoiceField {...props} schema={{ ...props.schema, enum: symbols }} />;
}

export function SymbolsField({ label, schema, value, onChange }: FieldProps) {
  const { maxItems: whole } = schema;
  // Half a pair is no setting yet, so it waits here.
  const [begun, setBegun] = useState<string[]>([]);
  const chosen = value === undefined ? begun : asList(value).map(asText);
  const { shown, search, more } = useShortList(useSurroundings().symbols, chosen, toggle);
  function toggle(symbol: string) {
    const next = chosen.includes(symbol)
      ? chosen.filter((each) => each !== symbol)
      : [...chosen.slice(0, whole && whole - 1), symbol];
    const isEnough = next.length >= (whole ?? 1);
    setBegun(isEnough ? [] : next);
    onChange(isEnough ? next : undefined);
  }
  if (!search && shown.length < 2 && chosen.length === 0)
    return <small className="muted">For markets with several symbols.</small>;
  return (
    <>
      {search}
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
        {more}
      </div>
      {whole && chosen.length > 0 && (
        <small className="muted">
          {chosen[0]} against {chosen[1] ?? "… choose the second"}
        </small>
      )}
    </>
  );
}

export function WeightsField({ schema, value, onChange }: FieldProps) {
  const { symbols, models } = useSurroundings();
  const weights = asRecord(value);
  const { shown, search, more } = useShortList(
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
      {more}
    </>
  );
}
