import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { defaultWorkspace } from "#host/host";
import { newBench } from "../support/bench.ts";
import { frozen, looking } from "../support/circuits.ts";
import { day, walk } from "../support/prices.ts";

async function used() {
  const bench = newBench();
  bench.prices("a.csv", walk(1, 600));
  const file = bench.write("a.circuit.json", frozen("a.csv", day(500)));
  await bench.cli("commit", file);
  return { bench, file };
}

const spoil = (name: string, change: (bytes: Buffer) => Buffer) => (bench) => {
  const path = join(bench.workspace, name);
  writeFileSync(path, change(readFileSync(path)));
};

test.each([
  ["that is no database", spoil("workspace.db", (bytes) => bytes.fill("junk")), "workspace-damaged"],
  ["that is cut short", spoil("workspace.db", (bytes) => bytes.subarray(0, 10_000)), "workspace-damaged"],
  [
    "with a page overwritten",
    spoil("workspace.db", (bytes) => bytes.fill(7, 4096, 8192)),
    "workspace-damaged",
  ],
  ["that has been emptied", spoil("workspace.db", (bytes) => bytes.subarray(0, 0)), "workspace-damaged"],
  ["whose prices are no database", spoil("prices.db", (bytes) => bytes.fill("junk")), "workspace-damaged"],
  ["from a newer version", (bench) => bench.sql("PRAGMA user_version = 999"), "workspace-newer"],
])("a workspace %s is reported and left untouched", async (_, harm, code) => {
  const { bench, file } = await used();
  harm(bench);
  const contents = () =>
    ["workspace.db", "prices.db"].map((name) => readFileSync(join(bench.workspace, name), "base64"));
  const before = contents();
  const error = { code, message: expect.stringContaining(bench.workspace) };
  expect(await bench.cli("reveal", file)).toEqual({ status: 1, json: { error } });
  expect(() => bench.app()).toThrow("left as it is");
  expect(contents()).toEqual(before);
});

test("stored prices that were altered after the commitment are not revealed", async () => {
  const { bench, file } = await used();
  const opens = "(SELECT bytes FROM chunks WHERE name = 'open')";
  bench.sql(
    `UPDATE chunks SET bytes = unhex(hex(substr(bytes, 1, 4400)) || hex(substr(${opens}, 4401))) WHERE name = 'close'`,
    "prices.db",
  );
  expect(await bench.cli("reveal", file)).toMatchObject({
    status: 1,
    json: { error: { message: expect.stringContaining("altered") } },
  });
});

test("a path that cannot be a workspace is refused in words", async () => {
  const { bench, file } = await used();
  rmSync(bench.workspace, { recursive: true });
  bench.write("workspace", "a file");
  expect((await bench.cli("run", file)).json.error.code).toBe("workspace-unusable");
});

test("a circuit keeps working after its prices have moved, and says so", async () => {
  const { bench, file } = await used();
  renameSync(join(bench.folder, "a.csv"), join(bench.folder, "elsewhere.csv"));
  const { nodes } = (await bench.cli("run", file)).json;
  expect(nodes.data.findings).toContainEqual(expect.objectContaining({ code: "file-moved" }));
  expect(nodes["forward-test"].result.state).toBe("committed");
});

test("circuits, past runs and preferences are found again after a restart", async () => {
  const bench = newBench();
  const circuit = { ...looking(bench.prices("a.csv", walk(1, 50))), name: "Robert'); DROP TABLE circuits" };
  const first = bench.app();
  const template = (await first.api.welcome()).circuitId;
  const circuitId = await first.api.saveCircuit(null, circuit);
  await first.run(circuit, { circuitId });
  await first.api.setPreference("theme", { dark: true });
  first.close();

  const { api } = bench.app();
  expect(await api.welcome()).toMatchObject({ circuitId, preferences: { theme: { dark: true } } });
  expect(await api.loadCircuit(circuitId)).toEqual(circuit);
  expect(await api.listRuns(circuitId)).toMatchObject([{ circuit: { name: circuit.name } }]);
  await api.deleteCircuit(template);
  expect(await api.listCircuits()).toMatchObject([{ id: circuitId, name: circuit.name, nodes: 1 }]);
});

test("the default workspace is the user's, unless the environment names another", () => {
  expect(defaultWorkspace({ XDG_DATA_HOME: "/data" }, "linux")).toBe(
    join("/data", "anchorfold", "workspace"),
  );
  expect(defaultWorkspace({ APPDATA: "/roaming" }, "win32")).toBe(
    join("/roaming", "Anchorfold", "workspace"),
  );
  expect(defaultWorkspace({ ANCHORFOLD_WORKSPACE: process.cwd() })).toBe(process.cwd());
});
