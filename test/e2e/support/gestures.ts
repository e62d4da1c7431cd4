// What a user does with the mouse and keyboard, and what they read off the screen.
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { type AppOptions, startApp } from "./app.ts";

interface Point {
  x: number;
  y: number;
}

export const node = (page: Page, id: string) => page.locator(`.react-flow__node[data-id="${id}"]`);
export const output = (page: Page, id: string) => node(page, id).locator(".react-flow__handle.source");
export const input = (page: Page, id: string) => node(page, id).locator(".react-flow__handle.target").first();
export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });
export const field = (page: Page, name: string) =>
  page.getByRole("region", { name: "Inspector" }).getByLabel(name, { exact: true });

export const expectText = (locator: Locator, text: string | RegExp) =>
  expect.poll(async () => (await locator.allInnerTexts()).join("\n")).toMatch(text);

export const expectCount = (locator: Locator, count: number) =>
  expect.poll(() => locator.count()).toBe(count);

/** Waits until no run is under way. */
export const settled = (page: Page) => expectCount(page.locator(".run-control.running"), 0);

export async function expectStatus(page: Page, id: string, status: string): Promise<void> {
  await expectText(node(page, id), status);
  await settled(page);
}

/** The wires on the canvas, each as "from>to". */
export async function wires(page: Page): Promise<string[]> {
  const ids = await page
    .locator(".react-flow__edge")
    .evaluateAll((all) => all.map((edge) => edge.dataset.id));
  return ids.map((id = ""): string => JSON.parse(id).join(">")).sort();
}

export async function openFirstCircuit(options?: AppOptions) {
  const app = await startApp(options);
  await expectStatus(app.page, "forward-test", "Sealed");
  return app;
}

/** A point of something, once it has stopped moving. By default its middle. */
export async function pointOn(locator: Locator, across = 0.5, down = 0.5): Promise<Point> {
  await (await locator.elementHandle())?.waitForElementState("stable");
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width * across, y: y + height * down };
}

export const onCanvas = (page: Page, across: number, down: number) =>
  pointOn(page.locator(".react-flow"), across, down);

/** Presses and moves, and leaves the button down. */
export async function carry(page: Page, from: Locator | Point, to: Locator | Point): Promise<void> {
  const [start, end] = await Promise.all(
    [from, to].map(async (place) => ("x" in place ? place : pointOn(place))),
  );
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(start.x + 3, start.y + 3);
  await page.mouse.move(end.x, end.y, { steps: 8 });
}

export async function drag(page: Page, from: Locator | Point, to: Locator | Point): Promise<void> {
  await carry(page, from, to);
  await page.mouse.up();
}

export async function wire(page: Page, from: string, to: string): Promise<void> {
  await drag(page, output(page, from), input(page, to));
  await expect.poll(() => wires(page)).toContain(`${from}>${to}`);
}

/** Chooses from the list that is open: the command palette, quick-add or connect. */
export async function pick(page: Page, text: string): Promise<void> {
  // This very element, since a choice may open another list.
  const query = await page.waitForSelector(".picker input:focus");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await query.waitForElementState("hidden");
}

export async function command(page: Page, label: string): Promise<void> {
  await page.keyboard.press("ControlOrMeta+k");
  await pick(page, label);
}

export async function newCircuit(page: Page): Promise<void> {
  await command(page, "New circuit");
  await page.getByText("An empty circuit").waitFor();
}

/** Types over what a field holds, and applies it. */
export async function enter(page: Page, name: string, text: string): Promise<void> {
  await field(page, name).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Gives the text of the stamp. */
export async function commitAndReveal(page: Page, hypothesis: string): Promise<string> {
  await button(page.getByRole("banner"), "Commit…").click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Hypothesis" }).fill(hypothesis);
  await button(page, "Commit").click();
  await button(page.getByRole("banner"), "Reveal…").click();
  await button(page, "Reveal").click();
  return page.getByRole("article", { name: "Stamp" }).innerText();
}
