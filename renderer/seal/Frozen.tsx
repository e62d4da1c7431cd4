import type { Circuit } from "#engine/graph/circuit";
import type { Sizes } from "#engine/plan/model";
import { format, formatParams } from "#engine/view/format";
import { Facts, StatusChip } from "./Facts.tsx";
import type { Forward } from "./forward-node.ts";
import { holdoutText, shortHash } from "./wording.ts";

const MOST_NAMED = 4;

function settingsText({ id, settings }: Circuit["nodes"][number], { edges }: Circuit): string {
  const sources = edges.filter((edge) => edge.to === id).map((edge) => edge.from);
  const entries = Object.entries(settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return [...(sources.length > 0 ? [`from ${sources.join(", ")}`] : []), ...entries].join("; ");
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
      <div className="frozen-nodes" role="group" aria-label="Frozen nodes" tabIndex={0}>
        <Facts
          facts={Object.fromEntries(feeding.map((node) => [node.id, settingsText(node, draft.circuit)]))}
        />
      </div>
    </div>
  );
}
