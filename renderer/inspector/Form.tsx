// A form made from a JSON schema. It knows widgets, and no type of node.
import { ChevronRight, RotateCcw } from "lucide-react";
import { type ComponentType, memo } from "react";
import type { SettingSchema, Widget } from "#nodes/description";
import { asRecord, asText, patched, type Settings, settingWith } from "../graph/settings.ts";
import { Hint } from "../ui/Hint.tsx";
import type { FieldProps } from "./field.ts";
import { FormulaField } from "./formula/FormulaField.tsx";
import { branchesOf } from "./typed-values.ts";
import { LinesField, ParamsField } from "./widgets/named.tsx";
import { ChoiceField, InputField, ProseField, SwitchField, ValueField } from "./widgets/plain.tsx";
import { RangesField } from "./widgets/RangesField.tsx";
import { RoutesField } from "./widgets/RoutesField.tsx";
import { SourceField } from "./widgets/SourceField.tsx";
import { SymbolField, SymbolsField, WeightsField } from "./widgets/symbols.tsx";
import "./Form.css";

/** A `wide` editor stands under its label, and any other beside it. */
interface Editor {
  Field: ComponentType<FieldProps>;
  wide?: boolean;
}

const WIDGETS: Partial<Record<Widget, Editor>> = {
  formula: { Field: FormulaField, wide: true },
  constraint: { Field: FormulaField, wide: true },
  lines: { Field: LinesField, wide: true },
  params: { Field: ParamsField, wide: true },
  ranges: { Field: RangesField, wide: true },
  symbol: { Field: SymbolField },
  symbols: { Field: SymbolsField, wide: true },
  "symbol-weights": { Field: WeightsField, wide: true },
  "input-weights": { Field: WeightsField, wide: true },
  routes: { Field: RoutesField, wide: true },
  source: { Field: SourceField, wide: true },
  input: { Field: InputField },
  prose: { Field: ProseField, wide: true },
};

function NestedField({ schema, value, onChange }: FieldProps) {
  const values = asRecord(value);
  return (
    <div className="nested">
      <Form schema={schema} values={values} onPatch={(patch) => onChange(patched(values, patch))} />
    </div>
  );
}

function editorOf(schema: SettingSchema): Editor {
  const special = schema.widget && WIDGETS[schema.widget];
  if (special) return special;
  if (schema.properties) return { Field: NestedField, wide: true };
  if (branchesOf(schema).every((branch) => branch.enum)) return { Field: ChoiceField };
  return { Field: schema.type === "boolean" ? SwitchField : ValueField };
}

const Label = memo(function Label({ text, help }: { text: string; help?: string }) {
  if (!help) return text;
  return (
    <Hint text={help} side="left">
      <span className="term">{text}</span>
    </Hint>
  );
});

function Setting({ overriddenBy, ...props }: FieldProps & { overriddenBy?: string }) {
  const { label, schema, value, onChange } = props;
  const { Field, wide } = editorOf(schema);
  const changed = value !== undefined && asText(value) !== asText(schema.default);
  return (
    <div className={wide ? "field wide" : "field"} role="group" aria-description={schema.description}>
      <div className={wide && label === schema.group ? "visually-hidden" : "field-label"}>
        <Label text={label} help={schema.description} />
        {changed && (!wide || schema.properties) && (
          <button
            className="quiet icon small reset"
            tabIndex={-1}
            aria-label={`Reset ${label}`}
            title="Back to the default"
            onClick={() => onChange(undefined)}
          >
            <RotateCcw />
          </button>
        )}
      </div>
      {overriddenBy && value === undefined ? (
        <small className="muted overridden">Not used with {overriddenBy}</small>
      ) : (
        <Field {...props} />
      )}
    </div>
  );
}

export function Form({
  schema,
  values,
  onPatch,
}: {
  schema: SettingSchema;
  values: Settings;
  onPatch: (patch: Settings) => void;
}) {
  const source = settingWith(schema, "source");
  const settings = Object.entries(schema.properties ?? {}).filter(
    ([name, { widget }]) => widget !== "reading" && (widget !== "source" || name === source),
  );
  const fieldsOf = (group?: string) =>
    settings
      .filter(([, setting]) => setting.group === group)
      .map(([name, setting]) => (
        <Setting
          key={name}
          label={name === source ? "Prices" : (setting.title ?? name)}
          schema={setting}
          value={values[name]}
          onChange={(value) => onPatch({ [name]: value })}
          overriddenBy={
            setting.unless && values[setting.unless] !== undefined
              ? schema.properties?.[setting.unless].title
              : undefined
          }
        />
      ));
  return (
    <>
      {fieldsOf()}
      {[...new Set(settings.flatMap(([, { group }]) => group ?? []))].map((group) => (
        <details key={group} className="setting-group" open>
          <summary>
            <ChevronRight />
            {group}
          </summary>
          <div className="fields">{fieldsOf(group)}</div>
        </details>
      ))}
    </>
  );
}
