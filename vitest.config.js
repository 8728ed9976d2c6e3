import { defineConfig } from "vitest/config";

const SLOW = "test/**/*.slow.test.ts";

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.ts", "examples/**/*.test.ts"], exclude: [SLOW] },
      },
      { extends: true, test: { name: "slow", include: [SLOW] } },
    ],
    exclude: ["test/windows/**"],
    // Tests run the build, as users do.
    server: { deps: { external: [/\/dist\//] } },
    setupFiles: ["test/support/setup.js"],
    unstubEnvs: true,
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
