import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import base from "./tsconfig.base.json" with { type: "json" };

// Tests import the public names and get the source. Child processes that they start get dist/.
const alias = Object.entries(base.compilerOptions.paths).map(([name, [file]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: resolve(import.meta.dirname, file),
}));

/** Suites that need more than Node: the registry, Chromium, PostgreSQL and Temporal, a real model. */
const apart = ["package", "browser", "cluster", "live"];

const setupFiles = ["test/environment.ts"];

export default defineConfig({
  resolve: { alias },
  test: {
    // Many tests wait on child processes, so the default of one core kept free only slows them.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{test,examples,packages}/**/*.test.ts"],
          exclude: ["**/node_modules/**", ...apart.map((name) => `test/${name}/**`)],
          setupFiles,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      ...apart.map((name) => ({
        extends: true,
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          ...(name === "browser" && { setupFiles }),
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      })),
    ],
  },
});
