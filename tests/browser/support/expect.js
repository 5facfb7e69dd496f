// Playwright's `expect`, with a time limit that also holds in scripts, which read no configuration.

import { expect as base } from "@playwright/test";
import { TIMEOUT_MS } from "./project.js";

export const expect = base.configure({ timeout: TIMEOUT_MS });

/** `expect.poll`, at a shorter interval: a game waits for the screen at every move. */
export const expectEventually = (read, message) => expect.poll(read, { message, intervals: [20, 50, 100] });
