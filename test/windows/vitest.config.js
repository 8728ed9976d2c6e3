import base from "../../vitest.config.js";

export default {
  test: {
    ...base.test,
    projects: undefined,
    include: ["test/windows/*.test.ts"],
    exclude: [],
    hookTimeout: 300_000,
    testTimeout: 300_000,
  },
};
