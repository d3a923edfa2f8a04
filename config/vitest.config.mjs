import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const live = process.env.DOCENT_TEST_FORUM === "live";

// Suites in tests/forum run against the sandbox, or against a real Discourse in a live run.
export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  test: {
    include: live
      ? ["tests/forum/**/*.test.ts"]
      : ["tests/{server,sandbox,forum,browser,project}/**/*.test.ts"],
    globalSetup: "config/vitest.setup.mjs",
    // A real forum has one rate limit and one set of site settings for all suites.
    fileParallelism: !live,
    testTimeout: live ? 240_000 : 60_000,
    hookTimeout: live ? 360_000 : 90_000,
  },
});
