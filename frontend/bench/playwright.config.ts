// Playwright runs the page's benchmarks so that they can share the tests' fixtures. They print figures, and pass
// whatever those are. From frontend/, after `make build`:
//
//   npx playwright test -c bench [-g NAME]
import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "*.bench.ts",
  timeout: 0,
  expect: { timeout: 0 },
  use: { ...tests.use, reducedMotion: "no-preference" },
});
