import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { TestRunner, expect } from "vitest";
import { findElectron, hasDisplay } from "../../../build/electron-binary.ts";
import { type Driver, type Look, browserDriver, electronDriver } from "./drivers.ts";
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

async function chooseDriver(look: Look, watchPage: (page: Page) => void): Promise<Driver | null> {
  const electron = !process.env.ANCHORFOLD_BROWSER && hasDisplay() && findElectron();
  if (electron) return electronDriver(electron, look, watchPage);
  const browser = findBrowser();
  return browser ? browserDriver(browser, look, watchPage) : null;
}

function watch(page: Page, faults: string[]): void {
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
}
