// These take minutes and need the npm registry, so `npm test` leaves them to `npm run test:package`.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    testTimeout: 900_000,
    hookTimeout: 300_000,
    // Each of them builds into dist.
    fileParallelism: false,
  },
});
