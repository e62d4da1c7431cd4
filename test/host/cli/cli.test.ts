import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { progressBar } from "#host/cli/terminal";
import { newBench } from "../support/bench.ts";
import { chain, frozen, searched } from "../support/circuits.ts";
import { day, rescaled, walk } from "../support/prices.ts";

function withPrices() {
  const bench = newBench();
  bench.prices("a.csv", walk(1, 600));
  return { ...bench, circuit: (circuit: unknown) => bench.write("a.circuit.json", circuit) };
}

test("run, commit, reveal and ledger tell the whole job in tables", async () => {
  const { text, circuit, folder } = withPrices();
  const file = circuit(searched("a.csv", day(500)));
  expect((await text(["run", file])).stdout).toMatch(
    /Verdict: [^]*Fold +Train from[^]*Evidence: walk-forward \(no outcome yet, holdout sealed and clean\)/,
  );
  expect((await text(["commit", file])).stdout).toMatch(
    /Commitment +[0-9a-f]{64}[^]*100 bars of holdout[^]*true Sharpe of 1/,
  );
  expect((await text(["reveal", file, "--out", "stamp.json"])).stdout).toMatch(
    /^(Passed|Failed): walk-forward evidence, holdout clean, look 1/,
  );
  expect(JSON.parse(readFileSync(join(folder, "stamp.json"), "utf8"))).toMatchObject({ look: 1, trials: 6 });
  expect((await text(["ledger"])).stdout).toContain("a: 6 trials, 1 look");
});

test("after a reveal, a longer file gives paper trading and the position to hold", async () => {
  const { cli, text, circuit, prices } = withPrices();
  const strategy = { long: "close > 0", costBps: 0, fill: "close" };
  const file = circuit(chain(day(500), { data: { file: "a.csv" }, strategy, "forward-test": {} }));
  await cli("commit", file);
  const { json: stamp } = await cli("reveal", file);
  const longer = walk(1, 650);
  prices("a.csv", rescaled(longer, 0.5));
  const metrics = { bars: 50, totalReturn: expect.closeTo(longer[649].close / longer[599].close - 1, 10) };
  expect((await cli("run", file)).json.nodes["forward-test"].result).toMatchObject({
    stamp,
    paper: { metrics, position: [{ symbol: "a", weight: 1 }], revisedBars: 0 },
  });
  expect((await text(["run", file])).stdout).toMatch(/Paper trading/i);
});

test("the seal's refusals exit with 3", async () => {
  const { cli, circuit } = withPrices();
  const refusal = (code: string) => ({ status: 3, json: { error: { code } } });
  expect(await cli("reveal", circuit(frozen("a.csv", day(500))))).toMatchObject(refusal("not-committed"));
  const later = circuit(frozen("a.csv", day(550)));
  expect(await cli("run", later)).toMatchObject(refusal("needs-consent"));
  expect((await cli("run", later, "--unseal")).status).toBe(0);
  const rewound = circuit(frozen("a.csv", day(500)));
  await cli("commit", rewound);
  expect(await cli("reveal", rewound)).toMatchObject(refusal("holdout-seen"));
  expect(await cli("reveal", rewound, "--accept-seen")).toMatchObject({
    status: 0,
    json: { holdout: "seen" },
  });
});

test("bad input exits with 1 and wrong usage with 2, in JSON and with no stack", async () => {
  const { cli, text, circuit } = withPrices();
  expect(await cli("run", "nowhere.json")).toMatchObject({
    status: 1,
    json: { error: { code: "unreadable-file" } },
  });
  expect(await text(["run", circuit("{")])).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^The circuit is not valid JSON.*\n$/),
  });
  const file = circuit(frozen("lost.csv", day(500)));
  const error = { code: "missing-file", message: expect.stringMatching(/"data".*lost\.csv/) };
  expect(await cli("run", file)).toMatchObject({
    status: 1,
    json: { nodes: { data: { error }, strategy: { status: "blocked" } } },
  });
  expect(await cli("commit", file)).toEqual({ status: 1, json: { error } });
  for (const words of [["run"], ["rnu", file], ["run", file, "--workers", "none"]]) {
    expect(await cli(...words)).toMatchObject({ status: 2, json: { error: { code: "usage" } } });
  }
});

test("a failed node is also told on standard error", async () => {
  const { text, circuit } = withPrices();
  expect(
    await text(["run", circuit(chain(day(500), { data: { file: "a.csv", sample: "aapl" } }))]),
  ).toMatchObject({
    status: 1,
    stderr: `Node "data": It has both a "file" and a "sample". Remove one.\n`,
  });
});

test("a circuit and a stamp may be saved as UTF-16", async () => {
  const { cli, folder } = withPrices();
  const save = (name: string, value: unknown) =>
    writeFileSync(join(folder, name), `\uFEFF${JSON.stringify(value)}`, "utf16le");
  save("a.json", frozen("a.csv", day(500)));
  await cli("commit", "a.json");
  save("stamp.json", (await cli("reveal", "a.json")).json);
  expect((await cli("verify", "stamp.json")).json.valid).toBe(true);
});

test("with no bar past the anchor, the evidence claims no sealed holdout", async () => {
  const { text, circuit } = withPrices();
  expect((await text(["run", circuit(frozen("a.csv", day(700)))])).stdout).toContain(
    "no bar past the anchor)",
  );
});

test("with several Forward-Test nodes, --node chooses", async () => {
  const { cli, circuit } = withPrices();
  const both = searched("a.csv", day(500));
  both.nodes.push({ id: "plain", type: "forward-test", settings: {} });
  both.edges.push({ from: "strategy", to: "plain" });
  expect((await cli("run", circuit(both))).json.evidence).toBe("walk-forward");
  expect((await cli("commit", circuit(both))).json.error.message).toContain("--node: forward-test, plain");
  expect((await cli("commit", circuit(both), "--node", "plain")).json.evidence).toBe("frozen");
});

test("report writes one page, and every table", async () => {
  const { cli, circuit, folder } = withPrices();
  expect(
    (await cli("report", circuit(searched("a.csv", day(500))), "--out", "out.html", "--csv", "tables"))
      .status,
  ).toBe(0);
  expect(readFileSync(join(folder, "out.html"), "utf8")).toContain("<svg");
  expect(readdirSync(join(folder, "tables"))).toEqual(
    expect.arrayContaining(["folds", "trades", "returns"].map((id) => `walk-forward-${id}.csv`)),
  );
});

test("report still writes a page when the prices are missing, and exits with 1", async () => {
  const { cli, circuit, folder } = withPrices();
  expect(await cli("report", circuit(frozen("lost.csv")))).toMatchObject({
    status: 1,
    json: { report: "Test.html" },
  });
  expect(readFileSync(join(folder, "Test.html"), "utf8")).toContain("lost.csv");
});

test("a name cannot send control characters to the terminal", async () => {
  const { text, circuit } = withPrices();
  const named = {
    ...chain(day(500), { data: { file: "a.csv", symbols: ["\u001b[2J"] } }),
    name: "Red\u001b[31m\u0007",
  };
  const { stdout } = await text(["run", circuit(named)]);
  expect(stdout).toContain("Red [31m");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("progress is drawn on a terminal only", () => {
  const drawn = (isTTY: boolean) => {
    let written = "";
    progressBar({ isTTY, write: (text) => Boolean((written += String(text))) }).show("grid", 0.5);
    return written;
  };
  expect([drawn(true), drawn(false)]).toEqual([expect.stringContaining("░ 50% grid"), ""]);
});
