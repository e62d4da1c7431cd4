// Finds a proposal in the ledger.
import type { HoldoutState, Stamp } from "#nodes/holdout";
import type { Committed, Entry, Revealed } from "../ledger/entries.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { remember } from "../memo.ts";
import type { StoredSymbol } from "../vault/dataset.ts";
import { changesSince, designOf, rulesOf } from "./design.ts";
import type { Proposal } from "./proposal.ts";

const rules = new WeakMap<Committed, string>();

export const revealOf = (ledger: Ledger, seq: number): Entry<Revealed> | undefined =>
  ledger.ofKind("revealed").find(({ committed }) => committed === seq);

export const stampOf = (ledger: Ledger, seq: number): Stamp | undefined =>
  ledger.ofKind("stamped").find(({ committed }) => committed === seq)?.stamp;

/** The proposal's symbols in the order of the commitment's, if they are copies of the same markets. */
export function copiesOf(ledger: Ledger, entry: Committed, proposal: Proposal): StoredSymbol[][] | undefined {
  const copies = entry.symbols.map((symbols, data) =>
    ledger.markets.counterparts(symbols, proposal.symbols[data]),
  );
  return copies.every((symbols) => symbols !== undefined) ? copies : undefined;
}

const hashesOf = (symbols: StoredSymbol[][]) => String(symbols.flat().map(({ hash }) => hash));

/** Once revealed, a commitment stands on any copy of its markets. Until then it needs the very same prices. */
export function matchingCommitment(ledger: Ledger, proposal: Proposal): Entry<Committed> | undefined {
  const own = rulesOf(proposal.draft);
  const alike = ledger
    .ofKind("committed")
    .filter((entry) => remember(rules, entry, () => rulesOf(entry.commitment)) === own);
  const exact = (entry: Committed) =>
    hashesOf(entry.symbols) === hashesOf(proposal.symbols) &&
    designOf(entry.commitment) === designOf(proposal.draft);
  const revealed = alike.filter((entry) => revealOf(ledger, entry.seq) && copiesOf(ledger, entry, proposal));
  return revealed.find(exact) ?? revealed.at(0) ?? alike.find(exact);
}

/** The latest commitment of this node: in this circuit, or in one of the same name on the same market. */
function earlierCommitment(ledger: Ledger, { draft, scope, symbols }: Proposal): Committed | undefined {
  const { markets } = ledger;
  const lineages = new Set(symbols.flat().map(({ id }) => markets.of(id)));
  const isKin = (entry: Committed) =>
    entry.commitment.circuit.name === draft.circuit.name &&
    entry.symbols.flat().some(({ hash }) => lineages.has(markets.of(markets.idOf(hash))));
  return ledger
    .ofKind("committed")
    .findLast((entry) => entry.commitment.node === draft.node && (entry.scope === scope || isKin(entry)));
}

export function stateOf(
  ledger: Ledger,
  proposal: Proposal,
  match: Entry<Committed> | undefined,
): HoldoutState {
  if (match) {
    const stamp = stampOf(ledger, match.seq);
    return stamp ? { state: "revealed", stamp } : { state: "committed", commitment: match.commitment };
  }
  const commitment = earlierCommitment(ledger, proposal)?.commitment;
  if (!commitment) return { state: "sealed" };
  return { state: "sealed", outdated: { commitment, changes: changesSince(commitment, proposal.draft) } };
}
