import { expect, test } from "vitest";
import { DAY, isoTime } from "#engine/market/time";
import {
  button,
  command,
  commitAndReveal,
  drag,
  expectCount,
  expectStatus,
  expectText,
  field,
  newCircuit,
  node,
  onCanvas,
  openFirstCircuit,
  pick,
  wire,
  wires,
} from "./support/gestures.ts";

const CHAIN = [
  ["data", "Data"],
  ["strategy", "Strategy"],
  ["optimizer", "Optimizer"],
  ["walk-forward", "Walk-Forward"],
  ["forward-test", "Forward-Test"],
];

function wavyPrices(): Buffer {
  const rows = Array.from({ length: 2500 }, (_, day) => {
    const close = 100 * Math.exp(0.3 * Math.sin(day / 70) + 0.02 * Math.sin(day * day));
    return `${isoTime(Date.UTC(2015, 0, 1) + day * DAY).slice(0, 10)},${close.toFixed(3)}`;
  });
  return Buffer.from(["date,close", ...rows].join("\n"));
}

test("by mouse: from an empty canvas and a CSV to a stamp that outlives the host", async () => {
  const app = await openFirstCircuit();
  let { page } = app;
  await newCircuit(page);
  for (const [at, [id, title]] of CHAIN.entries()) {
    await drag(page, button(page, `Add ${title}`), await onCanvas(page, 0.1 + 0.2 * at, 0.4));
    await node(page, id).waitFor();
  }
  await expectStatus(page, "optimizer", "Incomplete");
  for (let at = 1; at < CHAIN.length; at++) await wire(page, CHAIN[at - 1][0], CHAIN[at][0]);

  await node(page, "data").click();
  await button(page, "Import…").click();
  await page
    .getByLabel("Price files")
    .setInputFiles({ name: "WAVE.csv", mimeType: "text/csv", buffer: wavyPrices() });
  await button(page, "Seal and import").click();
  await expectText(node(page, "data"), /2,000/);
  await expectStatus(page, "forward-test", "Sealed");

  const stamp = await commitAndReveal(page, "Waves trend for months.");
  expect(stamp).toContain("Waves trend for months.");
  expect(stamp).toMatch(/clean/i);
  const before = await wires(page);

  page = await app.restart();
  await expectStatus(page, "forward-test", "Revealed");
  expect(await wires(page)).toEqual(before);
  await node(page, "forward-test").click();
  await expect.poll(() => page.getByRole("article", { name: "Stamp" }).innerText()).toBe(stamp);
});

test("by keyboard alone: add, connect, edit, commit and reveal", async () => {
  const { page } = await openFirstCircuit();
  const { keyboard } = page;
  const tabTo = async (name: string) => {
    const reached = button(page, name).and(page.locator(":focus"));
    await expect.poll(() => keyboard.press("Tab").then(() => reached.count())).toBe(1);
  };
  await newCircuit(page);
  // A new node carries on from the selected one where it fits, so this order leaves one wire to make.
  for (const [id, title] of [...CHAIN.slice(1), CHAIN[0]]) {
    await keyboard.press("a");
    await pick(page, title);
    await node(page, id).waitFor();
  }
  await keyboard.press("c");
  await expectText(page.getByRole("listbox"), /^To strategy\s+Strategy$/);
  await pick(page, "strategy");
  await expectCount(page.locator(".react-flow__edge"), 4);

  await keyboard.press("e");
  await field(page, "Prices").and(page.locator(":focus")).waitFor();
  await keyboard.type("Micro");
  await expectStatus(page, "forward-test", "Sealed");
  await keyboard.press("Escape");
  await keyboard.press("t");
  await keyboard.press("]");
  await keyboard.press("e");
  await page.locator(".preset select:focus").waitFor();
  await keyboard.press("Tab");
  await keyboard.press("End");
  await keyboard.type(" and close > 1");
  await keyboard.press("Enter");
  await expectText(page.locator(".preset option:checked"), "Your own");
  await expectStatus(page, "forward-test", "Sealed");

  await command(page, "Commit");
  await page.locator("[role=dialog] textarea:focus").waitFor();
  await keyboard.type("Trends last.");
  await tabTo("Commit");
  await keyboard.press("Enter");
  await expectStatus(page, "forward-test", "Committed");
  await expectCount(page.getByRole("dialog"), 0);
  await command(page, "Reveal");
  await page.getByRole("dialog").waitFor();
  await tabTo("Reveal");
  await keyboard.press("Enter");
  await expectText(page.getByRole("article", { name: "Stamp" }), "Trends last.");

  await keyboard.press("ControlOrMeta+z");
  await keyboard.press("ControlOrMeta+Shift+z");
  await expectStatus(page, "forward-test", "Revealed");
});
