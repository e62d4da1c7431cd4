import type { CircuitNode, Edge } from "#engine/graph/circuit";
import type { Sizes } from "#engine/plan/model";
import { format, formatParams } from "#engine/view/format";
import { useApp } from "../state/store.ts";
import { Facts, StatusChip } from "./Facts.tsx";
import type { Forward } from "./forward-node.ts";
import { holdoutText, shortHash } from "./wording.ts";

const MOST_NAMED = 4;

/** A setting as a person would write it. Empty for one that holds nothing. */
function valueText(value: unknown, nested = false): string {
  if (typeof value === "number") return format(value, "number");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return value;
  const parts = Array.isArray(value)
    ? value.map((item) => valueText(item, true))
    : Object.entries(value ?? {}).map(([name, item]) => `${name} ${valueText(item, true)}`);
  return nested ? `(${parts.join(", ")})` : parts.join(", ");
}

function FrozenNode({ node, edges }: { node: CircuitNode; edges: Edge[] }) {
  const type = useApp((app) => app.welcome.nodeTypes.find((each) => each.type === node.type));
  const sources = edges.filter((edge) => edge.to === node.id).map((edge) => edge.from);
  const settings = Object.entries(node.settings)
    .map(([name, value]) => [type?.schema.properties?.[name]?.title ?? name, valueText(value)])
    .filter(([, text]) => text !== "");
  return (
    <li>
      <strong>{node.id}</strong>{" "}
      {sources.length > 0 && <span className="muted">from {sources.join(", ")}</span>}
      <Facts facts={Object.fromEntries(settings)} />
    </li>
  );
}

function sizesText({ symbols, leverage, parts }: Sizes): string {
  const named = symbols.slice(0, MOST_NAMED).map(([name, size]) => `${name} ${format(size, "multiple")}`);
  const more = symbols.length > MOST_NAMED ? [`${symbols.length - MOST_NAMED} more`] : [];
  const inner = parts.flatMap((part) => (part ? `(${sizesText(part)})` : []));
  return [`leverage ${format(leverage, "multiple")}`, ...named, ...more, ...inner].join(", ");
}

/** All that a commitment made now would freeze, but for the hypothesis and criteria. */
export function Frozen({ forward: { draft, outlook } }: { forward: Forward }) {
  const feeding = draft.circuit.nodes.filter(({ id }) => id !== draft.node);
  return (
    <div className="dialog-stack">
      <h3>What is frozen</h3>
      <Facts
        facts={{
          Parameters: <strong>{formatParams(draft.params)}</strong>,
          Sizes: draft.sizes && sizesText(draft.sizes),
          Evidence: draft.evidence,
          Holdout: (
            <>
              {holdoutText(draft.anchor, outlook)} <StatusChip {...outlook} />
            </>
          ),
          "Trials so far": format(draft.trials, "count"),
          "Fold cap": draft.raisedFoldCap !== null && `Raised to ${draft.raisedFoldCap}`,
          Data: draft.data.map(({ node, symbols, visibleFingerprint }) => (
            <div key={node}>
              {symbols.length > MOST_NAMED ? `${symbols.length} symbols` : symbols.join(", ")}{" "}
              <code title={`Fingerprint ${visibleFingerprint}`}>{shortHash(visibleFingerprint)}</code>
            </div>
          )),
        }}
      />
      <ul className="frozen-nodes" aria-label="Frozen nodes" tabIndex={0}>
        {feeding.map((node) => (
          <FrozenNode key={node.id} node={node} edges={draft.circuit.edges} />
        ))}
      </ul>
    </div>
  );
}
