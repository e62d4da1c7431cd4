import { useEffect, useMemo } from "react";
import { checkFormula, type FormulaFault } from "#engine/formula/check";
import { asRecord, asText, patched, settingWith } from "../../graph/settings.ts";
import { editSettings } from "../edit-settings.ts";
import { type FieldProps, useSurroundings } from "../field.ts";
import { numberOrText, numericBranch, placeholderOf } from "../typed-values.ts";
import { callAt } from "./call-at.ts";
import { underline } from "./language.ts";
import { useEditor } from "./useEditor.ts";
import "./formula.css";

const USUAL_PERIOD = 20;

function Signature({ text, cursor }: { text: string; cursor: number }) {
  const call = callAt(text, cursor);
  if (!call) return null;
  const { name, signature, summary } = call.entry;
  const parts = signature.slice(name.length + 1, -1).split(", ");
  return (
    <p className="signature">
      <code>
        {name}(
        {parts.map((part, at) => [at > 0 && ", ", at === call.argument ? <b key={at}>{part}</b> : part])})
      </code>{" "}
      {summary}
    </p>
  );
}

export function FormulaField({ label, schema, value, onChange }: FieldProps) {
  const { node, schema: nodeSchema, vocabulary: own, modelParams } = useSurroundings();
  const isConstraint = schema.widget === "constraint";
  const vocabulary = useMemo(
    () => (isConstraint ? { lines: {}, params: Object.keys(modelParams) } : own),
    [isConstraint, modelParams, own],
  );
  const paramsSetting = settingWith(nodeSchema, "params");
  const stored = asText(value);

  const onApply = (typed: string) =>
    onChange(typed.trim() === "" ? undefined : numericBranch(schema) ? numberOrText(typed) : typed.trim());
  const hint = placeholderOf(schema);
  const { parent, view, text, cursor } = useEditor({ label, hint, stored, vocabulary, onApply });
  // What is still being typed is not wrong yet.
  const typingAt =
    text.trim() === stored || cursor === undefined ? NaN : text.slice(0, cursor).trimEnd().length;
  const found = useMemo(() => checkFormula(text, vocabulary), [text, vocabulary]);
  const faults = useMemo(
    () => found.filter(({ from, to }) => !(from <= typingAt && typingAt <= to)),
    [found, typingAt],
  );
  useEffect(() => view?.dispatch({ effects: underline.of(faults) }), [view, faults]);

  function correct({ from, to, suggestion }: FormulaFault) {
    view?.dispatch({ changes: { from, to, insert: suggestion } });
    onApply(view?.state.doc.toString() ?? text);
  }

  function addParam({ from }: FormulaFault, name: string, setting: string) {
    const call = callAt(text, from);
    const first = call?.entry.args[call.argument]?.period ? USUAL_PERIOD : 1;
    onApply(text);
    editSettings(node.id, { [setting]: patched(asRecord(node.settings[setting]), { [name]: first }) });
  }

  const short = text === "" || (faults.length === 0 && typeof numberOrText(text) === "number");
  return (
    <div className="formula" data-short={short || undefined} data-faulty={faults.length > 0 || undefined}>
      <div ref={parent} />
      {/* A press here must not take the focus, or the hints would move from under the pointer. */}
      <div className="formula-hints" onMouseDown={(event) => event.preventDefault()}>
        {faults.map((fault) => (
          <div key={`${fault.from} ${fault.message}`} className="formula-problem">
            <p className="field-error">{fault.message}</p>
            {fault.suggestion && (
              <button className="small" onClick={() => correct(fault)}>
                Use <code>{fault.suggestion}</code>
              </button>
            )}
            {fault.unknownName && paramsSetting && (
              <button className="small" onClick={() => addParam(fault, fault.unknownName!, paramsSetting)}>
                Add parameter <code>{fault.unknownName}</code>
              </button>
            )}
          </div>
        ))}
      </div>
      {cursor !== undefined && (
        <div className="formula-aid">
          <Signature text={text} cursor={cursor} />
          {text.trim() !== stored && found.length === 0 && (
            <p>
              <kbd>Enter</kbd> applies it
            </p>
          )}
        </div>
      )}
    </div>
  );
}
