// A reveal is two entries. The first is on disk before any sealed price is read, and fixes the status and
// the look. The second, the stamp, follows from it alone, so any process can write it after a crash.
import { isoTime, parseTime } from "#engine/market/time";
import { plural } from "#engine/view/format";
import type { HoldoutOutlook, Stamp } from "#nodes/holdout";
import type { Committed, Entry, Revealed } from "../ledger/entries.ts";
import type { StoredSymbol } from "../vault/dataset.ts";
import { VERSION } from "../version.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { assess } from "./outlook.ts";
import type { Proposal } from "./proposal.ts";
import { Refusal } from "./refusal.ts";
import { judge, replay, shapingFor } from "./replay.ts";
import { signStamp } from "./signature.ts";
import { matchingCommitment, revealOf, stampOf, stateOf } from "./standing.ts";

/** The only way to the prices past an anchor. */
export async function openRevealed(
  { ledger, vault }: Workspace,
  reveal: Entry<Revealed>,
  newer?: StoredSymbol[][],
) {
  const { commitment, symbols } = ledger.entries[reveal.committed - 1] as Committed;
  const anchor = parseTime(commitment.anchor);
  const opened = await Promise.all(
    symbols.map((some, data) => vault.open(some, shapingFor(commitment, data), anchor, newer?.[data])),
  );
  return { commitment, opened, markets: opened.map(({ market }) => market) };
}

async function stamp(workspace: Workspace, reveal: Entry<Revealed>): Promise<Stamp> {
  const { ledger, compute, database } = workspace;
  const { committed, neverSeenFrom, holdout, look, trials, at } = reveal;
  const held = stampOf(ledger, committed);
  if (held) return held;
  const { commitment, opened, markets } = await openRevealed(workspace, reveal);
  const { metrics, tail } = await replay(compute, commitment, markets, neverSeenFrom ?? undefined);
  const signed = signStamp(database, {
    format: 1,
    version: VERSION,
    ...commitment,
    revealedAt: isoTime(at),
    holdout,
    look,
    trialsAtReveal: trials,
    fingerprints: opened.map(({ fingerprint }) => fingerprint),
    metrics,
    neverSeen: neverSeenFrom !== null && tail ? { first: isoTime(neverSeenFrom), metrics: tail } : null,
    ...judge(commitment.criteria, metrics),
  });
  ledger.write((append) => {
    if (!stampOf(ledger, committed)) append({ kind: "stamped", committed, stamp: signed });
  });
  return stampOf(ledger, committed)!;
}

/** Stamps the reveals that a crash cut short. One that fails here says why when it is revealed again. */
export async function finishReveals(workspace: Workspace): Promise<void> {
  workspace.ledger.sync();
  await Promise.allSettled(workspace.ledger.ofKind("revealed").map((reveal) => stamp(workspace, reveal)));
}

function refuseUncommitted({ ledger }: Workspace, proposal: Proposal): Refusal {
  const state = stateOf(ledger, proposal, undefined);
  const changes = state.state === "sealed" && state.outdated?.changes.join(" ");
  const { node } = proposal.draft;
  return changes
    ? new Refusal(
        "commitment-outdated",
        `The commitment of "${node}" no longer matches. ${changes} Undo that, or commit again.`,
      )
    : new Refusal("not-committed", `"${node}" has no commitment for this config. Commit it first.`);
}

function refuseUnclean(node: string, { status, look }: HoldoutOutlook): Refusal {
  const cause =
    status === "spent"
      ? `its dates have been opened by ${plural(look - 1, "earlier reveal")}`
      : "some of its dates have been visible";
  return new Refusal(
    `holdout-${status}`,
    `The holdout of "${node}" is ${status}: ${cause}. Its stamp would say "${status}", look ${look}. To open it all the same, accept that (--accept-seen).`,
  );
}

/** Asking again gives the same stamp. */
export async function reveal(workspace: Workspace, proposal: Proposal, acceptSeen: boolean): Promise<Stamp> {
  const { ledger, trials } = workspace;
  ledger.audit();
  const committed = ledger.write((append) => {
    const match = matchingCommitment(ledger, proposal);
    if (!match) throw refuseUncommitted(workspace, proposal);
    if (revealOf(ledger, match.seq)) return match.seq;
    const { outlook, opened, neverSeenFrom } = assess(workspace, proposal);
    const { status: holdout, look } = outlook;
    if (holdout !== "clean" && !acceptSeen) throw refuseUnclean(proposal.draft.node, outlook);
    const count = trials.count(proposal.traded);
    append({ kind: "revealed", committed: match.seq, opened, holdout, look, trials: count, neverSeenFrom });
    return match.seq;
  });
  return stamp(workspace, revealOf(ledger, committed)!);
}
