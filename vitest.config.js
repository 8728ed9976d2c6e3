import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts", "examples/**/*.test.ts"],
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
