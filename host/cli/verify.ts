import { createPool } from "../pool/pool.ts";
import { verifyStamp } from "../seal/verify.ts";
import { readDocument } from "../workspace/circuit-file.ts";
import { type Output, WORKER_FILE } from "./output.ts";
import { stampLines } from "./summaries.ts";
import { indent, paragraph, spaced, styled } from "./terminal.ts";

export async function verifyCommand(file: string, { data = [] }: { data?: string[] }): Promise<Output> {
  const text = readDocument(file, "stamp");
  const pool = createPool({ workerFile: WORKER_FILE });
  const { stamp, ...result } = await verifyStamp(text, data, pool).finally(() => pool.close());
  if (!stamp || !result.valid) {
    const lines = () => [
      styled("Not valid", "red"),
      ...indent(result.problems.flatMap((problem) => paragraph(problem))),
    ];
    return { json: result, lines, failed: true };
  }
  const { signer, commitment, holdout, look, passed, metrics } = stamp;
  const checked = result.replayed
    ? "A replay on its prices gives the same figures."
    : "Add --data to replay its figures.";
  const caveat =
    "A signature shows that nothing was edited. It does not prove the times, or that the holdout was never seen elsewhere.";
  return {
    json: { ...result, signer, commitment, holdout, look, passed, metrics },
    lines: () =>
      spaced([
        [styled(`Valid, signed by ${signer}`, "green"), ...indent(paragraph(`${checked} ${caveat}`))],
        stampLines(stamp),
      ]),
  };
}
