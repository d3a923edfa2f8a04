import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const live = process.env.DOCENT_TEST_FORUM === "live";
const root = fileURLToPath(new URL("..", import.meta.url));

// Suites in tests/forum run against the sandbox, or against a real Discourse in a live run.
const suites = {
  sqlite: live
    ? ["tests/forum/**/*.test.ts"]
    : ["tests/{faults,server,sandbox,forum,browser,project}/**/*.test.ts"],
  postgres: live
    ? ["tests/forum/processes.test.ts"]
    : [
        "tests/faults/*.test.ts",
        "tests/server/{access,admin,http,knowledge,replies,store}/**/*.test.ts",
        "tests/forum/{knowledge,leaks,panel,processes,replies-*}.test.ts",
      ],
};

const projects = Object.entries(suites).map(([name, include]) => ({
  root,
  test: {
    name,
    include,
    env: { DOCENT_TEST_ENGINE: name },
    // A real forum has one rate limit and one set of site settings for all suites.
    fileParallelism: !live,
    testTimeout: live ? 240_000 : 60_000,
    expect: { poll: { timeout: 20_000 } },
    hookTimeout: live ? 360_000 : 90_000,
  },
}));

export default defineConfig({
  root,
  test: {
    globalSetup: "config/vitest.setup.mjs",
    projects: projects.filter(
      ({ test }) => test.name === "sqlite" || process.env.DOCENT_TEST_DATABASE_URL,
    ),
  },
});
