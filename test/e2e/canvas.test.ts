import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  button,
  carry,
  command,
  drag,
  enter,
  expectCount,
  expectStatus,
  expectText,
  field,
  input,
  node,
  onCanvas,
  openFirstCircuit,
  output,
  pick,
  pointOn,
  settled,
  wires,
} from "./support/gestures.ts";

const cards = (page) => page.locator(".node-card");

test("undo and redo take one step a gesture, and a text field keeps its own", async () => {
  const { page } = await openFirstCircuit();
  const [joined, place, result] = [
    await wires(page),
    await pointOn(node(page, "optimizer")),
    await node(page, "walk-forward").innerText(),
  ];
  await drag(page, node(page, "optimizer"), { x: place.x, y: place.y + 50 });
  await page.keyboard.press("Delete");
  await expectStatus(page, "walk-forward", "Incomplete");

  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => node(page, "walk-forward").innerText()).toBe(result);
  expect(await wires(page)).toEqual(joined);
  expect((await pointOn(node(page, "optimizer"))).y).toBeGreaterThan(place.y + 30);
  await page.keyboard.press("ControlOrMeta+z");
  expect(await pointOn(node(page, "optimizer"))).toEqual(place);
  expect(await button(page, "Undo").isDisabled()).toBe(true);

  await page.keyboard.press("ControlOrMeta+Shift+z");
  await page.getByLabel("Circuit name").pressSequentially("x");
  await page.keyboard.press("ControlOrMeta+z");
  expect((await pointOn(node(page, "optimizer"))).y).toBeGreaterThan(place.y + 30);
});

test("a box selects nodes, and their copy stays wired to its source", async () => {
  const { page } = await openFirstCircuit();
  await page.keyboard.down("Shift");
  await drag(page, await pointOn(node(page, "strategy"), 0.5, -0.15), await pointOn(node(page, "optimizer")));
  await page.keyboard.up("Shift");
  await expectCount(page.locator(".react-flow__node.selected"), 2);
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+v");
  await expectStatus(page, "optimizer-2", "Done");
  expect(await wires(page)).toEqual(expect.arrayContaining(["data>strategy-2", "strategy-2>optimizer-2"]));
  await page.keyboard.press("ControlOrMeta+z");
  await expectCount(cards(page), 5);
});

test("a node dropped on a wire goes into it, and a wire dropped on nothing offers what fits", async () => {
  const { page } = await openFirstCircuit();
  await drag(page, output(page, "optimizer"), await onCanvas(page, 0.55, 0.92));
  await expectText(page.getByRole("listbox"), "Walk-Forward");
  expect(await page.getByRole("listbox").innerText()).not.toContain("Strategy");
  await pick(page, "Walk-Forward");
  await expect.poll(() => wires(page)).toContain("optimizer>walk-forward-2");

  await drag(page, button(page, "Add Portfolio"), await pointOn(output(page, "strategy"), 1.2));
  await expect
    .poll(() => wires(page))
    .toEqual(expect.arrayContaining(["strategy>portfolio", "portfolio>optimizer"]));
  await command(page, "Undo");
  await expect.poll(() => wires(page)).toContain("strategy>optimizer");
  await expectCount(node(page, "portfolio"), 0);
});

test("a wire that does not fit dims its target, is refused and says why", async () => {
  const { page } = await openFirstCircuit();
  const joined = await wires(page);
  await carry(page, output(page, "data"), input(page, "walk-forward"));
  await expectCount(node(page, "walk-forward").locator('.node-card[data-fits="false"]'), 1);
  await expectText(page.locator(".refusal"), "Walk-Forward");
  await page.mouse.up();
  await expectText(page.locator(".toast"), "Walk-Forward");
  await drag(page, output(page, "optimizer"), node(page, "strategy"));
  await expectText(page.locator(".toast"), "cycle");
  expect(await wires(page)).toEqual(joined);
});

test("a saved file opens again with its note, and the history restores an earlier run", async () => {
  const { page } = await openFirstCircuit();
  const result = await node(page, "walk-forward").innerText();
  await node(page, "walk-forward").click();
  // Runs less than a second apart are kept as one.
  await page.waitForTimeout(1100);
  await enter(page, "Folds", "3");
  await expect.poll(() => node(page, "walk-forward").innerText()).not.toBe(result);
  await settled(page);
  await button(page, "Add note").click();
  await page.locator(".note-card textarea:focus").pressSequentially("Three folds");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("ControlOrMeta+s"),
  ]);

  await button(page, "History of runs").click();
  await expectText(page.getByRole("dialog"), "walk-forward folds: 3");
  await button(page, "Restore").last().click();
  await expect.poll(() => node(page, "walk-forward").innerText()).toBe(result);

  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [download.suggestedFilename(), readFileSync(await download.path(), "utf8")],
  );
  await page.locator(".react-flow__pane").dispatchEvent("drop", { dataTransfer });
  expect(await page.locator(".note-card textarea").inputValue()).toBe("Three folds");
  await node(page, "walk-forward").click();
  expect(await field(page, "Folds").inputValue()).toBe("3");
});

test("a heavy search shows its size, waits for Run and can be cancelled", async () => {
  const { page } = await openFirstCircuit();
  await node(page, "optimizer").click();
  await field(page, "Range of fast").fill("1 to 1000");
  await enter(page, "Range of slow", "1 to 1000");
  expect(await page.locator(".range-count").innerText()).toBe("1,000,000 candidates");
  await expectStatus(page, "optimizer", "Stale");
  await button(page, "Run").click();
  await button(page, "Cancel").click();
  await expectStatus(page, "optimizer", "Stale");
  await button(page, "Undo").click();
  await expectStatus(page, "walk-forward", "Done");
});

test("a preset brings its ranges, and a Data node offers the symbols that are not chosen", async () => {
  const { page } = await openFirstCircuit();
  await node(page, "strategy").click();
  await page.getByLabel("Preset").selectOption("RSI dip");
  await expectStatus(page, "optimizer", "Done");
  await node(page, "optimizer").click();
  await expectCount(field(page, "Range of fast"), 0);
  expect(await page.locator(".range-row input").first().inputValue()).not.toBe("");

  await node(page, "data").click();
  await field(page, "Prices").selectOption("sample:tech-stocks");
  await button(page, "IBM").click();
  await expectText(node(page, "data"), "IBM");
  await button(page, "MSFT").click();
  await expectCount(page.getByRole("button", { pressed: true, name: /IBM|MSFT/ }), 2);
});
