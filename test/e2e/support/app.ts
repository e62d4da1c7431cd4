import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ConsoleMessage, Page } from "playwright-core";
import { TestRunner, expect } from "vitest";
import { desktopObstacle, findElectron } from "../../../build/electron-binary.ts";
import { type Driver, type Look, type Watch, browserDriver, electronDriver } from "./drivers.ts";
import { NO_BROWSER, findBrowser } from "./find-browser.ts";

export interface AppOptions extends Partial<Look> {
  /** By default a new folder, removed on `stop`. */
  workspace?: string;
  circuitFile?: string;
  env?: Record<string, string>;
}

export interface App {
  /** Read it again after `restart`, which in Electron makes a new one. */
  page: Page;
  workspace: string;
  /** Ends the host and starts it on the same workspace, without the circuit file. */
  restart(): Promise<Page>;
  /** Fails on any uncaught error or breach of the content security policy. A test's end calls it too. */
  stop(): Promise<void>;
}

/** Call it in a test or in `beforeEach`: only there can a missing browser skip the test. */
export async function startApp(options: AppOptions = {}): Promise<App> {
  const { colorScheme = "light", viewport = { width: 1440, height: 900 }, circuitFile } = options;
  const test = TestRunner.getCurrentTest()?.context;
  const faults: string[] = [];
  const driver = await chooseDriver({ colorScheme, viewport }, (page) => watch(page, faults));
  if (!driver) {
    if (process.env.CI || !test) throw new Error(NO_BROWSER);
    process.stderr.write(`SKIPPED: ${NO_BROWSER}\n`);
    return test.skip(NO_BROWSER);
  }

  const workspace = options.workspace ?? mkdtempSync(join(tmpdir(), "anchorfold-e2e-"));
  const env = { ...process.env, ...options.env } as Record<string, string>;
  const open = (...words: string[]) => driver.open(["--workspace", workspace, ...words], env);
  let stopped = false;
  const stop = async () => {
    if (stopped) return;
    stopped = true;
    await driver.dispose();
    await driver.shut();
    if (!options.workspace) rmSync(workspace, { recursive: true, force: true, maxRetries: 5 });
    expect(faults, "uncaught errors and policy violations in the page").toEqual([]);
  };
  test?.onTestFinished(stop);

  const app: App = {
    page: await (circuitFile ? open(circuitFile) : open()),
    workspace,
    async restart() {
      await driver.shut();
      return (app.page = await open());
    },
    stop,
  };
  return app;
}

async function chooseDriver(look: Look, watchPage: Watch): Promise<Driver | null> {
  const electron = !process.env.ANCHORFOLD_BROWSER && !desktopObstacle() && findElectron();
  if (electron) return electronDriver(electron, look, watchPage);
  if (process.env.ANCHORFOLD_REQUIRE_ELECTRON) {
    throw new Error(`These tests must drive Electron, but ${desktopObstacle() ?? "it is not installed"}.`);
  }
  const browser = findBrowser();
  return browser ? browserDriver(browser, look, watchPage) : null;
}

async function watch(page: Page, faults: string[]): Promise<void> {
  page.setDefaultTimeout(30_000);
  const onError = (error: Error) => faults.push(error.stack ?? error.message);
  const onMessage = (message: ConsoleMessage) => {
    if (/Content Security Policy/i.test(message.text())) faults.push(message.text());
  };
  page.on("pageerror", onError).on("console", onMessage);
  // Electron's page has begun to load before it can be watched.
  (await page.pageErrors()).forEach(onError);
  (await page.consoleMessages()).forEach(onMessage);
  // A refused eval that the page catches is reported only by this event.
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", ({ blockedURI, sourceFile, lineNumber, columnNumber }) =>
      console.error(`Content Security Policy: ${blockedURI} at ${sourceFile}:${lineNumber}:${columnNumber}`),
    ),
  );
}
