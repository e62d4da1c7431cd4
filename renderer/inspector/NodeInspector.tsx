import { useMemo } from "react";
import type { CircuitNode } from "#engine/graph/circuit";
import type { NodeDescription } from "#nodes/description";
import { NodeIcon } from "../canvas/NodeIcon.tsx";
import { statusOf } from "../canvas/status.ts";
import { StatusLine } from "../canvas/StatusLine.tsx";
import { idsIn } from "../graph/graph.ts";
import { presetOf } from "../graph/settings.ts";
import { renameNode } from "../state/editing.ts";
import { applyPreset } from "../state/presets.ts";
import { useApp } from "../state/store.ts";
import { TextInput } from "../ui/TextInput.tsx";
import { editSettings } from "./edit-settings.ts";
import { SurroundingsContext, surroundingsOf } from "./field.ts";
import { Form } from "./Form.tsx";
import { Trouble } from "./Trouble.tsx";
import { WireList } from "./WireList.tsx";

interface Props {
  node: CircuitNode;
  type: NodeDescription;
}

function rename(id: string, wanted: string): string | void {
  if (!/^[\p{L}\p{N}_-]{1,60}$/u.test(wanted) || ["cash", "__proto__"].includes(wanted)) {
    return 'A name is letters, digits, - and _, and is not "cash".';
  }
  if (idsIn(useApp.getState().circuit).has(wanted)) return `"${wanted}" is taken. Choose another name.`;
  renameNode(id, wanted);
}

function Presets({ node, type }: Props) {
  const { presets = [] } = type;
  const current = presetOf(node, type);
  if (presets.length < 2) return null;
  return (
    <label className="field preset">
      <span className="field-label">Preset</span>
      <select
        value={current?.name ?? ""}
        onChange={({ target }) =>
          applyPreset(
            node.id,
            presets.find(({ name }) => name === target.value)!,
          )
        }
      >
        {!current && <option value="">Your own</option>}
        {presets.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function NodeStatus({ id }: { id: string }) {
  return <StatusLine status={statusOf(useApp((state) => state.reports[id]))} />;
}

export function NodeInspector({ node, type }: Props) {
  // As text, so that the form is drawn again only when what it shows has changed, and not at each report.
  const around = useApp((state) => JSON.stringify(surroundingsOf(node, state)));
  const surroundings = useMemo(() => JSON.parse(around), [around]);
  return (
    <>
      <div className="inspector-head">
        <NodeIcon type={type} />
        <h2>{type.title}</h2>
        <NodeStatus id={node.id} />
      </div>
      <div className="inspector-body fields">
        <p className="inspector-summary">{type.summary}</p>
        <div className="settings fields">
          <Presets node={node} type={type} />
          <SurroundingsContext value={surroundings}>
            <Form
              schema={type.schema}
              values={node.settings}
              onPatch={(patch) => editSettings(node.id, patch)}
            />
          </SurroundingsContext>
        </div>
        <section className="inspector-section fields" aria-label="Name and wires">
          <label className="field">
            <span className="field-label">Node name</span>
            <TextInput className="code" value={node.id} onApply={(text) => rename(node.id, text.trim())} />
          </label>
          <WireList id={node.id} />
        </section>
      </div>
      <Trouble node={node} type={type} />
    </>
  );
}
