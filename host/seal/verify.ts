// Checks a stamp with no workspace.
import { z } from "zod";
import { cutSeries } from "#engine/market/cut";
import type { Market, RawSeries } from "#engine/market/series";
import { parseTime } from "#engine/market/time";
import { Problem } from "#engine/problem";
import type { Compute } from "#engine/tasks";
import { dataSettings } from "#nodes/data";
import type { Stamp } from "#nodes/holdout";
import { canonicalJson } from "../digest.ts";
import { listPriceFiles, readPrices } from "../import/read.ts";
import { loadSample } from "../samples/index.ts";
import { prepareShared, toMarket } from "../vault/shape.ts";
import { readingOf } from "../vault/sources.ts";
import { commitmentHash } from "./design.ts";
import { judge, replay, shapingFor } from "./replay.ts";
import { isSigned, signerOf } from "./signature.ts";

export interface Verification {
  valid: boolean;
  /** Why it is not valid. */
  problems: string[];
  /** Whether its figures were worked out again from prices. */
  replayed: boolean;
  /** Only where its signature holds. */
  stamp?: Stamp;
}

const signing = z.looseObject({
  format: z.literal(1),
  publicKey: z.string(),
  signer: z.string(),
  signature: z.string(),
});

/** Another V8 may round `exp` and `pow` otherwise. */
const TOLERANCE = 1e-8;

function differences(stamped: object, replayed: object): string[] {
  const figures = new Map<string, unknown>(Object.entries(replayed));
  return Object.entries(stamped).flatMap(([name, value]: [string, unknown]) => {
    const other = figures.get(name);
    const agrees =
      typeof value === "number" && typeof other === "number"
        ? Math.abs(value - other) <= TOLERANCE * Math.max(1, Math.abs(value))
        : name === "reasons" || value === other;
    return agrees ? [] : [`The stamp's ${name} is ${String(value)}, but the replay gives ${String(other)}.`];
  });
}

const settingsOf = ({ circuit, data }: Stamp, index: number) =>
  dataSettings.parse(circuit.nodes.find(({ id }) => id === data[index].node)?.settings);

/** The stamp's market among the prices given, which may be renamed, or run on past the stamp's last bar. */
async function findMarket(stamp: Stamp, index: number, paths: string[]): Promise<Market | string> {
  const { node, symbols, last } = stamp.data[index];
  const settings = settingsOf(stamp, index);
  const shaping = shapingFor(stamp, index);
  const read = (some: string[]) => async () =>
    (await readPrices(await listPriceFiles(some), readingOf(settings), () => {})).series;
  const sources: (() => RawSeries[] | Promise<RawSeries[]>)[] = paths.map((path) => read([path]));
  if (paths.length > 1) sources.push(read(paths));
  const { sample } = settings;
  if (sample !== undefined && paths.length === 0) sources.push(() => loadSample(sample));
  else if (sample !== undefined && stamp.data.length > 1) sources.unshift(() => loadSample(sample));

  let failure = "";
  for (const source of sources) {
    try {
      const all = await source();
      const chosen = symbols.flatMap((name) => {
        const raw = all.length === 1 ? all[0] : all.find((one) => one.name === name);
        return raw ? [prepareShared({ ...cutSeries(raw, parseTime(last) + 1), name }, shaping.adjust)] : [];
      });
      if (chosen.length < symbols.length || chosen.some(({ time }) => !(time[0] < parseTime(stamp.anchor))))
        continue;
      const { market, fingerprint } = toMarket(chosen, shaping, parseTime(stamp.anchor));
      if (fingerprint === stamp.fingerprints[index]) return market;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      failure ||= error.message;
    }
  }
  return (
    failure ||
    `The data given does not have the fingerprint of "${node}". Give the very prices that were revealed.`
  );
}

async function replayProblems(stamp: Stamp, paths: string[], compute: Compute): Promise<string[]> {
  const found = await Promise.all(stamp.data.map((_, index) => findMarket(stamp, index, paths)));
  const markets = found.filter((market) => typeof market !== "string");
  if (markets.length < found.length) return found.filter((market) => typeof market === "string");
  const { neverSeen } = stamp;
  const { metrics, tail } = await replay(
    compute,
    stamp,
    markets,
    neverSeen ? parseTime(neverSeen.first) : undefined,
  );
  return [...differences(stamp.metrics, metrics), ...differences(neverSeen?.metrics ?? {}, tail ?? {})];
}

/** Anyone can sign anything with a key of their own, so a signed stamp must still agree with itself. */
function contradictions(stamp: Stamp): string[] {
  const { checks, passed } = stamp;
  const claims: [holds: boolean, otherwise: string][] = [
    [stamp.signer === signerOf(stamp.publicKey), "Its signer is not the fingerprint of its key."],
    [
      stamp.commitment === commitmentHash(stamp),
      "Its commitment is not the hash of what it says was frozen.",
    ],
    [
      canonicalJson(judge(stamp.criteria, stamp.metrics)) === canonicalJson({ checks, passed }),
      "Its outcome does not follow from its criteria and its figures.",
    ],
  ];
  return claims.filter(([holds]) => !holds).map(([, otherwise]) => otherwise);
}

export async function verifyStamp(text: string, paths: string[], compute: Compute): Promise<Verification> {
  const invalid = (problem: string) => ({ valid: false, problems: [problem], replayed: false });
  let stamp: Stamp;
  let problems: string[];
  try {
    // 1e999 would be written back as null, and so pass for one.
    stamp = JSON.parse(text, (_, value) =>
      value === Infinity || value === -Infinity ? String(value) : value,
    );
    signing.parse(stamp);
    if (!isSigned(stamp))
      return invalid("Its signature does not match: a field has been edited, added or removed.");
    problems = contradictions(stamp);
  } catch {
    return invalid("It is not a whole stamp of format 1. Give the JSON file that a reveal wrote.");
  }
  const hasData = () =>
    paths.length > 0 || stamp.data.every((_, index) => settingsOf(stamp, index).sample !== undefined);
  const replays = problems.length === 0 && hasData();
  if (replays) problems = await replayProblems(stamp, paths, compute);
  return { valid: problems.length === 0, problems, replayed: replays && problems.length === 0, stamp };
}
