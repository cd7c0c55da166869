import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/support/browser";

export default defineConfig({
  testDir: "tests",
  // The server already uses every core, so tests side by side would only slow each other.
  workers: 1,
  // Tests wait for conditions, never for a time, so these limits matter only on an overloaded machine.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  reporter: "list",
  use: {
    actionTimeout: 120_000,
    viewport: { width: 1360, height: 860 },
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    // The camera shows Chromium's test pattern, once a test has granted the permission.
    launchOptions: { executablePath: chromiumPath(), args: ["--use-fake-device-for-media-stream"] },
  },
});
