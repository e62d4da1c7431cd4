// Settings that are a list of names, each with a value.
import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SettingSchema } from "#nodes/description";
import { asRecord, patched, renamedKey } from "../../graph/settings.ts";
import { TextInput } from "../../ui/TextInput.tsx";
import { changeParam } from "../edit-settings.ts";
import { type FieldProps, useSurroundings } from "../field.ts";
import { FormulaField } from "../formula/FormulaField.tsx";
import { ValueField } from "./plain.tsx";
import { RemoveButton } from "./RemoveButton.tsx";

const NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const NUMBER_OR_CHOICE: SettingSchema = { type: ["number", "string"] };

interface ListProps extends FieldProps {
  noun: string;
  first: unknown;
  editor: (field: FieldProps) => ReactNode;
  /** With no new name, it removes. */
  rename: (old: string, fresh?: string) => void;
}

function NamedList({ noun, first, editor, rename, value, onChange }: ListProps) {
  const record = asRecord(value);
  const { lines, params } = useSurroundings().vocabulary;
  const [adding, setAdding] = useState(false);

  function refusalOf(name: string): string | undefined {
    if (!NAME.test(name) || name === "__proto__")
      return "A name is letters, digits and _, and starts with a letter.";
    return params.includes(name) || Object.hasOwn(lines, name)
      ? `"${name}" is taken. Choose another name.`
      : undefined;
  }

  function add(name: string) {
    setAdding(false);
    onChange(patched(record, { [name]: first }));
  }

  return (
    <>
      {Object.entries(record).map(([name, held], at) => (
        <div key={at} className="named-row" data-noun={noun}>
          <TextInput
            className="code"
            aria-label={`Name of ${noun} ${at + 1}`}
            value={name}
            onApply={(text) => refusalOf(text) ?? rename(name, text)}
          />
          {editor({
            label: name,
            schema: NUMBER_OR_CHOICE,
            value: held,
            onChange: (next) => onChange(patched(record, { [name]: next ?? held })),
          })}
          <RemoveButton what={name} onClick={() => rename(name)} />
        </div>
      ))}
      {adding ? (
        <TextInput
          autoFocus
          className="code"
          aria-label={`Name of the new ${noun}`}
          placeholder="Its name, then Enter"
          value=""
          onApply={(text) => refusalOf(text) ?? add(text)}
        />
      ) : (
        <button className="quiet small add" onClick={() => setAdding(true)}>
          <Plus />
          Add {noun}
        </button>
      )}
    </>
  );
}

export function ParamsField(props: FieldProps) {
  const { node } = useSurroundings();
  return (
    <NamedList
      {...props}
      noun="parameter"
      first={1}
      editor={(field) => <ValueField {...field} />}
      rename={(old, fresh) => changeParam(node.id, old, fresh)}
    />
  );
}

export const LinesField = (props: FieldProps) => (
  <NamedList
    {...props}
    noun="line"
    first="close"
    rename={(old, fresh) => props.onChange(renamedKey(props.value, old, fresh))}
    editor={(field) => <FormulaField {...field} schema={{ type: "string" }} />}
  />
);
