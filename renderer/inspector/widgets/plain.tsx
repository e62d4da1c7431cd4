import { asText } from "../../graph/settings.ts";
import { TextInput } from "../../ui/TextInput.tsx";
import { type FieldProps, useSurroundings } from "../field.ts";
import { numericBranch, placeholderOf, readValue, steppedText, valueText } from "../typed-values.ts";

export function ValueField({ label, schema, value, onChange }: FieldProps) {
  const usual = placeholderOf(schema);
  return (
    <div className="value-field" data-unit={schema.widget === "percent" ? "%" : undefined}>
      <TextInput
        aria-label={label}
        value={valueText(value, schema)}
        placeholder={usual}
        stepped={
          numericBranch(schema) && ((text, direction) => steppedText(text || usual, direction, schema))
        }
        onApply={(text) => {
          const read = readValue(text, schema);
          return read.refusal ?? onChange(read.value);
        }}
      />
    </div>
  );
}

const spelledOut = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export function ChoiceField({ label, schema, value, onChange }: FieldProps) {
  const chosen = asText(value ?? schema.default);
  const options = new Set([...(schema.default === undefined ? [""] : []), ...(schema.enum ?? []), chosen]);
  return (
    <select aria-label={label} value={chosen} onChange={(event) => onChange(event.target.value || undefined)}>
      {[...options].map((option) => (
        <option key={option} value={option}>
          {(schema.widget ? option : spelledOut(option)) || "automatic"}
        </option>
      ))}
    </select>
  );
}

export function InputField(props: FieldProps) {
  const { models } = useSurroundings();
  return <ChoiceField {...props} schema={{ ...props.schema, widget: "input", enum: [...models, "cash"] }} />;
}

export function SwitchField({ label, schema, value, onChange }: FieldProps) {
  const checked = Boolean(value ?? schema.default);
  return <input type="checkbox" aria-label={label} checked={checked} onChange={() => onChange(!checked)} />;
}

/** For prose, such as a hypothesis. */
export function ProseField({ label, schema, value, onChange }: FieldProps) {
  const text = asText(value);
  return (
    <textarea
      key={text}
      aria-label={label}
      placeholder={schema.placeholder}
      defaultValue={text}
      onBlur={({ target }) => target.value !== text && onChange(target.value.trim() || undefined)}
    />
  );
}
