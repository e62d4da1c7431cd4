import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible } from "./support/axe.ts";
import {
  button,
  carry,
  commitAndReveal,
  drag,
  enter,
  expectCount,
  expectText,
  pointOn,
  settled,
} from "./support/gestures.ts";
import { ANCHOR, sealedBars, showNode, startTrend } from "./support/trend.ts";

const handle = (page: Page) => page.getByRole("slider", { name: "Anchor on the timeline" });
const track = (page: Page, across: number) => pointOn(page.locator(".timeline-track"), across);
const evidence = (page: Page) => page.getByRole("group", { name: "Evidence" });
const anchorField = (page: Page) => page.locator("#anchor-date");
const expectAnchor = (page: Page, date: string) =>
  expect.poll(() => anchorField(page).inputValue()).toBe(date);

async function typeAnchor(page: Page, date: string) {
  await anchorField(page).fill(date);
  await anchorField(page).press("Enter");
}

async function retune(page: Page, cost: string) {
  await showNode(page, "rule");
  await enter(page, "Fee, bps", cost);
  await settled(page);
}

async function acceptAndReveal(page: Page, mark: string) {
  await button(evidence(page), "Reveal…").click();
  const acceptance = page.getByLabel(`I accept a stamp that says “${mark}”`);
  await acceptance.waitFor();
  expect(await button(page, "Reveal").isDisabled()).toBe(true);
  await expectAccessible(page);
  await acceptance.check();
  await button(page, "Reveal").click();
  await expectText(page.getByRole("article", { name: "Stamp" }), `Holdout ${mark}`);
}

async function commit(page: Page, hypothesis: string) {
  await button(evidence(page), "Commit…").click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Hypothesis" }).fill(hypothesis);
  await expectAccessible(page);
  await button(page, "Commit").click();
  await expectText(evidence(page), "Committed");
}

test("drags the anchor back, retunes, reveals, and gets a second look only with its mark", async () => {
  const page = await startTrend();
  const verdict = page.locator(".results .verdict");
  const before = await verdict.innerText();
  await carry(page, handle(page), await track(page, 0.6));
  await expect.poll(() => verdict.innerText()).not.toBe(before);
  await page.mouse.up();
  await expectText(page.locator(".timeline"), `dates up to ${ANCHOR} stay seen`);
  await expectText(evidence(page), "Holdout seen");

  await retune(page, "5");
  await commit(page, "Waves persist.");
  await acceptAndReveal(page, "seen");
  await expectText(page.getByRole("article", { name: "Stamp" }), /Never seen\s+From 2020-01-01/);

  await retune(page, "2");
  await expectText(evidence(page), "Holdout spent, look 2");
  await commit(page, "Waves persist at a lower fee.");
  await acceptAndReveal(page, "spent, look 2");
  await expectText(evidence(page), /(Passed|Failed)\s+Holdout spent, look 2/);

  await evidence(page)
    .getByRole("button", { name: /trials$/ })
    .click();
  await expectCount(button(page.getByRole("dialog"), "Stamp"), 2);
  await expectText(page.getByRole("dialog"), "It cannot stop you");
  await expectAccessible(page);
});

test("a drag is one step of undo, and the keyboard steps the anchor", async () => {
  const page = await startTrend();
  await drag(page, handle(page), await track(page, 0.7));
  await expectText(evidence(page), "Holdout seen");
  await page.keyboard.press("ControlOrMeta+z");
  await expectAnchor(page, ANCHOR);
  await handle(page).press("ArrowLeft");
  await handle(page).press("Shift+ArrowLeft");
  await expectAnchor(page, "2019-11-30");
  expect(await handle(page).getAttribute("aria-valuetext")).toBe("2019-11-30");
  await handle(page).press("End");
  await sealedBars(page, 366).waitFor();
  await typeAnchor(page, "next week");
  await page.getByText("Write the anchor as year-month-day").first().waitFor();
  await anchorField(page).press("Escape");
  await expectAnchor(page, ANCHOR);
});

test("moving into never-seen dates runs nothing there until the user consents", async () => {
  const page = await startTrend();
  await carry(page, handle(page), await track(page, 0.95));
  await expectText(page.locator(".timeline"), "Going there spends them");
  await settled(page);
  expect(await page.getByRole("dialog").count()).toBe(0);
  await page.mouse.up();
  await button(page, "Keep it sealed").click();
  await expectAnchor(page, ANCHOR);
  await sealedBars(page, 366).waitFor();
  await expectText(evidence(page), "Holdout clean");

  await typeAnchor(page, "2020-02-01");
  await expectText(page.getByRole("dialog"), "335 bars would stay sealed");
  await expectAccessible(page);
  await button(page, "Spend 31 bars").click();
  await sealedBars(page, 335).waitFor();
  await typeAnchor(page, ANCHOR);
  await expectText(evidence(page), "Holdout seen");
});

test("an edit voids a commitment and says so, and the stamp holds what was stated", async () => {
  const page = await startTrend({ colorScheme: "dark" });
  await commit(page, "A first thought.");
  await retune(page, "25");
  await showNode(page, "holdout");
  await expectText(page.locator(".results"), /no longer matches.*\n.*rule/);

  await commitAndReveal(page, "<b>Waves</b> persist.");
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as JSON").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
    hypothesis: "<b>Waves</b> persist.",
    criteria: { minSharpe: 0, maxDrawdown: 0.3 },
    holdout: "clean",
    look: 1,
  });
});

test("results follow a held arrow key, which is one step of undo", async () => {
  const page = await startTrend();
  await handle(page).focus();
  for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("ArrowLeft");
  await expect.poll(() => sealedBars(page, 371).count()).toBe(1);
  await page.keyboard.up("ArrowLeft");
  await expectAnchor(page, "2019-12-27");
  await page.keyboard.press("ControlOrMeta+z");
  await expectAnchor(page, ANCHOR);
});
