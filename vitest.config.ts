import { defineConfig } from "vitest/config";

const PURE = ["test/{engine,renderer}/**/*.test.{ts,tsx}"];
const E2E = ["test/e2e/**/*.test.ts"];
const SHELL = ["test/{electron,build}/**/*.test.ts"];

const patient = { testTimeout: 60_000, hookTimeout: 60_000 };
const buildAll = "test/support/build-all.ts";

export default defineConfig({
  test: {
    projects: [
      { test: { ...patient, name: "pure", include: PURE } },
      {
        test: {
          ...patient,
          name: "host",
          include: ["test/**/*.test.ts"],
          exclude: [...PURE, ...E2E, ...SHELL, "test/package/**"],
          globalSetup: "test/support/build-host.ts",
        },
      },
      { test: { ...patient, name: "shell", include: SHELL, globalSetup: buildAll } },
      {
        test: {
          name: "e2e",
          include: E2E,
          globalSetup: buildAll,
          testTimeout: 180_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 20_000 } },
          // One window at a time, once the rest have finished.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
