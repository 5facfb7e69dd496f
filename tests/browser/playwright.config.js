import { defineConfig } from "@playwright/test";
import { DESKTOP, launchOptions } from "./support/browser.js";
import { TIMEOUT_MS } from "./support/project.js";

export default defineConfig({
  testMatch: "*.test.js",
  outputDir: "../../target/browser-tests",
  reporter: "list",
  forbidOnly: true,
  retries: 0,
  fullyParallel: true,
  workers: 2,
  timeout: 4 * TIMEOUT_MS,
  expect: { timeout: TIMEOUT_MS },
  use: {
    ...DESKTOP,
    launchOptions,
    actionTimeout: TIMEOUT_MS,
    navigationTimeout: TIMEOUT_MS,
    // The DOM snapshots show the whole terminal, and cost far less than a film of it.
    trace: { mode: "retain-on-failure", screenshots: false },
  },
});
